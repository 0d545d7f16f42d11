#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Wayfield.Unity
{
    /// <summary>A member of its grid's crowd. It finds its path, avoids other agents and moves its object.</summary>
    [AddComponentMenu("Wayfield/Wayfield Agent")]
    [DisallowMultipleComponent]
    public sealed class WayfieldAgent : GridMember
    {
        /// <summary>What it goes after, and keeps up with. An order clears it; losing it stops the agent.</summary>
        [Header("Goal")]
        [Tooltip("What it goes after. Another agent is chased.")]
        public Transform? Target;

        /// <summary>How far short of its goal it stops. If that is an agent, it is the gap between their edges.</summary>
        [Tooltip("How far short of its goal it stops. If that is an agent, it is the gap between their edges.")]
        public float StoppingDistance;

        /// <summary>The number of its profile on the grid's map.</summary>
        [Tooltip("The place of its profile in the grid's Profiles, from 0.")]
        public int Profile;

        /// <summary>Stop at each link until <see cref="TakeLink"/>, instead of crossing at once.</summary>
        [Tooltip("Stop at each link until a script calls TakeLink.")]
        public bool WaitsAtLinks;

        /// <summary>What moves it. Adding the component in the editor picks the body that its object has.</summary>
        [Header("Movement")]
        public AgentMovement Movement;

        /// <summary>In world units a second.</summary>
        public float MaxSpeed = 3.5f;

        /// <summary>The most that it changes its own velocity in a second; 0 for no limit.</summary>
        [Tooltip("0 for no limit.")]
        public float Acceleration = 16;

        /// <summary>The axis that is turned to its heading.</summary>
        [Tooltip("The axis that is turned to its heading. Forward is +z on the XZ plane, and +y on the XY plane.")]
        public AgentFacing Facing;

        /// <summary>In degrees a second; 0 for no limit. It slows down until it faces its way.</summary>
        [Tooltip("In degrees a second; 0 for no limit. It slows down until it faces its way.")]
        public float TurnSpeed;

        /// <summary>On a 3D level, a transform or a kinematic body is kept on the ground.</summary>
        [Tooltip("On a 3D level, a transform or a kinematic body is kept on the ground.")]
        public bool FollowsGround = true;

        /// <summary>How far above that ground its pivot is.</summary>
        [Tooltip("How far above the ground its pivot is.")]
        public float BaseOffset;

        /// <summary>It stops dead and is not pushed, but keeps its order and is still avoided.</summary>
        [Tooltip("It stops dead, and keeps its order.")]
        public bool Paused;

        /// <summary>
        /// In world units, up to half the width of the profile's body. With 0 it passes through others.
        /// </summary>
        [Header("Avoidance")]
        [Tooltip("Up to half the width of the profile's body, which is one cell by default.")]
        public float Radius = 0.2f;

        /// <summary>No other agent pushes it. It still carries out its orders.</summary>
        [Tooltip("No other agent pushes it.")]
        public bool HoldsPosition;

        /// <summary>The avoidance layers that it is on. They borrow the names of Unity's layers, and nothing else.</summary>
        [Tooltip("The avoidance layers that it is on. Its object's own layer plays no part.")]
        public LayerMask AvoidanceLayers = 1;

        /// <summary>It does not avoid an agent all of whose avoidance layers are among these.</summary>
        [Tooltip("It does not avoid an agent all of whose avoidance layers are among these.")]
        public LayerMask IgnoredLayers;

        /// <summary>Agents of different teams never push one another.</summary>
        [Tooltip("Agents of different teams never push one another.")]
        public int Team;

        /// <summary>It pushes agents of its team that have the same priority or a lower one.</summary>
        [Tooltip("It pushes agents of its team that have the same priority or a lower one.")]
        public int Priority;

        /// <summary>Raised when it comes to its goal, or catches up with its target.</summary>
        [Header("Events")]
        public UnityEvent<WayfieldAgent> Arrived = new UnityEvent<WayfieldAgent>();

        /// <summary>Raised when it has no path, and has gone as near as it can.</summary>
        public UnityEvent<WayfieldAgent> Unreachable = new UnityEvent<WayfieldAgent>();

        /// <summary>Raised when it has been held up for some seconds. It keeps trying.</summary>
        public UnityEvent<WayfieldAgent> Blocked = new UnityEvent<WayfieldAgent>();

        /// <summary>Raised when it stops at a link, with <see cref="WaitsAtLinks"/>.</summary>
        public UnityEvent<WayfieldAgent> LinkReached = new UnityEvent<WayfieldAgent>();

        private readonly Pursuit pursuit = new Pursuit();
        private KeptOrder kept;
        private AgentBody? body;

        [NonSerialized]
        private string? orderRefusal;

        /// <summary>
        /// What it is doing. An order changes it at once. It is idle while it is disabled, or something keeps it out
        /// of the crowd.
        /// </summary>
        public AgentState State => Host is null || (!InCrowd.IsPlaced && Problem != null) ? AgentState.Idle
            : Target != null && !ReferenceEquals(Target, pursuit.Target) ? AgentState.Moving
            : InCrowd.State;

        /// <inheritdoc/>
        public override string? Problem => base.Problem ?? orderRefusal;

        /// <summary>How its body is moving along the plane, in world units a second.</summary>
        public Vector3 Velocity => Body is AgentBody driven ? driven.Plane.ToWorld(driven.Velocity) : default;

        /// <summary>The velocity that its body should have now, with avoidance.</summary>
        public Vector3 DesiredVelocity => Paused ? default : ToWorld(InCrowd.Velocity);

        /// <summary>The direction that it faces, with length 1; zero while it is in no crowd.</summary>
        public Vector3 Heading => ToWorld(InCrowd.Heading);

        /// <summary>The length of the rest of its path; 0 unless it is under way or at a link.</summary>
        public float RemainingDistance => Info?.DistanceLeft ?? 0;

        /// <summary>The link that it waits at; null if there is none, or a script or a bake added it to the map.</summary>
        public WayfieldLink? Link => IsAtLink ? Host!.LinkWith(Info!.Value.Link.LinkUserId) : null;

        /// <summary>Where <see cref="TakeLink"/> would put it; null unless it waits at a link.</summary>
        public Vector3? LinkEnd => IsAtLink ? Body?.LandingOf(Info!.Value, InCrowd.Home!) : null;

        /// <summary>All that the crowd knows of it; null while it is in none.</summary>
        public AgentInfo? Info => InCrowd.IsPlaced ? InCrowd.Home!.InfoOf(InCrowd) : null;

        internal CrowdAgent InCrowd { get; } = new CrowdAgent();

        internal FlowField? FollowedField => kept.Field;

        private AgentBody? Body => InCrowd.IsPlaced && body is { IsUsable: true } ? body : null;

        private bool IsAtLink => InCrowd.IsPlaced && InCrowd.State == AgentState.AtLink;

        /// <summary>Whether the game has its body, to play the ladder or the jump.</summary>
        private bool IsLentToGame => IsAtLink && WaitsAtLinks;

        /// <summary>Searches for a path to a position and follows it, or gets as near as it can.</summary>
        public void GoTo(Vector3 target)
        {
            // A crowd checks the position itself.
            if (!(Host?.Baked is Simulation simulation && Join(simulation)))
            {
                RequireFinite(target, nameof(target));
            }
            Give(KeptOrder.GoTo(target));
        }

        /// <summary>Follows a field of the grid's present map. The field stays the caller's.</summary>
        public void Follow(FlowField field) => Give(KeptOrder.Follow(field ?? throw new ArgumentNullException(nameof(field))));

        /// <summary>Follows a field of its grid, on this map and on later ones.</summary>
        public void Follow(GridField field) => Give(KeptOrder.Follow(field ?? throw new ArgumentNullException(nameof(field))));

        /// <summary>Brakes and stands.</summary>
        public void Stop() => Order(AgentOrder.Stop);

        /// <summary>
        /// Replaces its order with one that has its own stopping distance. One that comes before it is in a crowd
        /// waits until then. One that is refused throws, and changes nothing.
        /// </summary>
        public void Order(in AgentOrder order) => Give(new KeptOrder(order));

        /// <summary>If it waits at a link, puts it at the far end.</summary>
        public void TakeLink()
        {
            if (LinkEnd is Vector3 end)
            {
                InCrowd.Home!.TakeLink(InCrowd);
                body!.Teleport(end);
                body.Locate();
            }
        }

        /// <summary>Teleports it, whatever moves it. It keeps its order.</summary>
        public void Warp(Vector3 position)
        {
            RequireFinite(position, nameof(position));
            if (Body is AgentBody driven)
            {
                driven.Teleport(position);
                driven.Locate();
                InCrowd.Home!.Teleport(InCrowd, driven.Feet);
            }
            else
            {
                transform.position = position;
            }
        }

        /// <summary>
        /// Replaces <paramref name="corners"/> with its position and the points that it is going by, or with none
        /// while it is in no crowd. On a field there are only those of a detour.
        /// </summary>
        public void GetPath(List<Vector3> corners)
        {
            (corners ?? throw new ArgumentNullException(nameof(corners))).Clear();
            if (Body is not AgentBody driven)
            {
                return;
            }
            Simulation simulation = InCrowd.Home!;
            if (simulation.Level is null)
            {
                foreach (PathPoint point in simulation.PathOf(InCrowd))
                {
                    corners.Add(driven.Plane.ToWorld(point.Position, driven.Plane.LevelOf(driven.Position)));
                }
                return;
            }
            foreach (WorldPoint3 point in simulation.GroundPathOf(InCrowd))
            {
                corners.Add(new Vector3(point.X, point.Y + driven.Clearance, point.Z));
            }
        }

        /// <summary>Places it now, and says whether it is in the crowd.</summary>
        internal bool Join(Simulation simulation)
        {
            TryPlace(simulation);
            return InCrowd.Home == simulation;
        }

        /// <summary>Notes an order that the crowd has taken.</summary>
        internal void NoteOrder(KeptOrder order, Simulation simulation, in AgentOrder given)
        {
            order.NoteGiven(simulation, given);
            Keep(order);
        }

        /// <summary>Gives the crowd the order that its target calls for, or one that the crowd has lost.</summary>
        internal void Steer()
        {
            if (!InCrowd.IsPlaced)
            {
                return;
            }
            Simulation simulation = InCrowd.Home!;
            try
            {
                if (Target != null)
                {
                    kept = default;
                    pursuit.Update(simulation, InCrowd, Target, StoppingDistance);
                    orderRefusal = null;
                }
                else if (pursuit.Target is not null || (InCrowd.HasLostOrder && kept.IsLostOn(simulation)))
                {
                    Stop();
                }
                else if (!InCrowd.IsDone && (InCrowd.HasLostOrder || kept.IsStale(StoppingDistance)))
                {
                    Give(kept.IsLostOn(simulation) ? default : kept, simulation);
                }
                else if (kept.Kind != OrderKind.Stop)
                {
                    orderRefusal = null;
                }
            }
            catch (Exception error)
            {
                // Anything may come out of the game's function that makes a field.
                LogOnce(error, ref orderRefusal);
                if (InCrowd.IsPlaced && (InCrowd.HasLostOrder || Target != null))
                {
                    kept = default;
                    InCrowd.Home!.Order(InCrowd, AgentOrder.Stop);
                }
            }
        }

        internal void Move(float seconds)
        {
            if (IsLentToGame)
            {
                // The step that brought it to the link is the last to move it.
                if (InCrowd.HasEvent)
                {
                    Body?.Move(InCrowd.Home!, seconds);
                    Body?.Halt();
                }
                return;
            }
            // The crowd stops every agent that it does not move at links.
            if (!Paused)
            {
                TakeLink();
            }
            Body?.Move(InCrowd.Home!, seconds);
        }

        internal void FixedMove(float seconds)
        {
            if (!IsLentToGame)
            {
                Body?.FixedMove(InCrowd.Home!, seconds);
            }
        }

        /// <summary>Tells the game what the last step did, unless an order since has made that untrue.</summary>
        internal void RaiseEvent()
        {
            if (!InCrowd.HasEvent)
            {
                return;
            }
            InCrowd.HasEvent = false;
            UnityEvent<WayfieldAgent>? raised = State switch
            {
                AgentState.Arrived => Arrived,
                AgentState.Unreachable => Unreachable,
                AgentState.Blocked => Blocked,
                AgentState.AtLink => LinkReached,
                _ => null,
            };
            try
            {
                raised?.Invoke(this);
            }
            catch (Exception error)
            {
                Debug.LogException(error, this);
            }
        }

        private protected override bool HasChanged() => true;

        private protected override void Place(Simulation simulation)
        {
            if (body is null || body.Kind != Movement || body.Plane != simulation.Plane || !body.IsUsable)
            {
                Leave();
                body = AgentBody.Of(this, simulation.Plane);
            }
            if (InCrowd.Home != simulation)
            {
                body.Locate();
                simulation.Add(InCrowd, Settings(), body.Feet, Facing.HeadingOf(simulation.Plane, transform));
                return;
            }
            if (!IsLentToGame)
            {
                body.Report(simulation);
            }
            simulation.Change(InCrowd, Settings());
        }

        private protected override void Leave()
        {
            InCrowd.Home?.Remove(InCrowd);
            body?.Halt();
            body = null;
        }

        // A pooled unit must not come back with its last life's order.
        private protected override void Deactivate()
        {
            kept = default;
            pursuit.End();
            InCrowd.Await(OrderKind.Stop);
        }

        private static void RequireFinite(Vector3 position, string name)
        {
            if (!(float.IsFinite(position.x) && float.IsFinite(position.y) && float.IsFinite(position.z)))
            {
                throw new ArgumentException("The position is not finite.", name);
            }
        }

        // The editor calls it when the component is added.
        private void Reset()
        {
            Movement = TryGetComponent(out CharacterController _) ? AgentMovement.CharacterController
                : TryGetComponent(out Rigidbody _) ? AgentMovement.Rigidbody
                : TryGetComponent(out Rigidbody2D _) ? AgentMovement.Rigidbody2D
                : AgentMovement.Transform;
            if (TryGetComponent(out Collider shape) && shape.bounds.size.y > 0)
            {
                (Facing, BaseOffset) = (AgentFacing.Forward, transform.position.y - shape.bounds.min.y);
            }
        }

        private Vector3 ToWorld(WorldPoint vector) => InCrowd.IsPlaced ? InCrowd.Home!.Plane.ToWorld(vector) : default;

        private AgentOptions Settings() => new AgentOptions(default, Radius, MaxSpeed)
        {
            Acceleration = Acceleration,
            TurnRate = TurnSpeed / Points.DegreesPerRadian,
            Profile = Profile,
            WaitsAtLinks = WaitsAtLinks,
            Holds = HoldsPosition,
            Paused = Paused,
            MovedByGame = Movement != AgentMovement.Transform,
            Layers = (uint)(int)AvoidanceLayers,
            IgnoredLayers = (uint)(int)IgnoredLayers,
            Team = Team,
            Priority = Priority,
        };

        private void Give(KeptOrder order)
        {
            if (Host?.Baked is Simulation simulation && Join(simulation))
            {
                Give(order, simulation);
                return;
            }
            InCrowd.Await(order.Kind);
            Keep(order);
        }

        private void Give(KeptOrder order, Simulation simulation)
        {
            AgentOrder given = order.For(simulation, StoppingDistance);
            simulation.Order(InCrowd, given, order.Destination);
            NoteOrder(order, simulation, given);
        }

        private void Keep(KeptOrder order)
        {
            (kept, Target, orderRefusal) = (order, null, null);
            pursuit.End();
        }
    }
}
