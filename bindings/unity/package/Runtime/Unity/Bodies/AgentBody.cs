#nullable enable
using System;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>
    /// Joins an agent of the crowd to what moves in the scene. Before a step it tells the crowd where the body is, and
    /// afterwards it moves the body.
    /// </summary>
    internal abstract class AgentBody
    {
        private WorldPoint turnedTo;

        protected AgentBody(WayfieldAgent agent, GroundPlane plane) =>
            (Agent, Frame, Kind, Plane) = (agent, agent.transform, agent.Movement, plane);

        public AgentMovement Kind { get; }

        public GroundPlane Plane { get; }

        public virtual Vector3 Position => Frame.position;

        /// <summary>How the body is really moving.</summary>
        public abstract WorldPoint Velocity { get; }

        /// <summary>False once the component that moves it is gone, or can no longer do so.</summary>
        public virtual bool IsUsable => true;

        /// <summary>Where its feet were when it was last located.</summary>
        public Vector3 Feet => Plane.ToWorld(Seen, SeenLevel - Agent.BaseOffset);

        /// <summary>How far its pivot is above the ground of a level.</summary>
        public float Clearance => KeepsToGround ? Agent.BaseOffset : SeenLevel - InCrowd.Height;

        /// <summary>Whether the grid gives it its height on a level, rather than physics or the game.</summary>
        protected virtual bool KeepsToGround => false;

        protected WayfieldAgent Agent { get; }

        protected Transform Frame { get; }

        protected CrowdAgent InCrowd => Agent.InCrowd;

        /// <summary>Where the crowd last knew it to be. It is read back, which allows for a parent's rounding.</summary>
        protected WorldPoint Seen { get; private set; }

        protected float SeenLevel { get; private set; }

        protected float Degrees => Agent.Facing.DegreesFor(Plane, InCrowd.Heading);

        protected Quaternion Rotation =>
            Plane == GroundPlane.XY ? Quaternion.Euler(0, 0, Degrees) : Quaternion.Euler(0, Degrees, 0);

        /// <summary>Throws if the object lacks what its agent's Movement needs.</summary>
        public static AgentBody Of(WayfieldAgent agent, GroundPlane plane) => agent.Movement switch
        {
            AgentMovement.Transform => new TransformBody(agent, plane),
            AgentMovement.Rigidbody => new PhysicsBody3D(agent, plane, Required<Rigidbody>(agent)),
            AgentMovement.Rigidbody2D => new PhysicsBody2D(agent, plane, Required<Rigidbody2D>(agent)),
            AgentMovement.CharacterController => new ControllerBody(agent, plane, Required<CharacterController>(agent)),
            AgentMovement.Script => new GameBody(agent, plane),
            _ => throw new InvalidOperationException($"The agent's Movement is {agent.Movement}, which is no kind of movement."),
        };

        /// <summary>Notes where the body is, as the crowd is about to hear, and gives that.</summary>
        public WorldPoint Locate()
        {
            Vector3 position = Position;
            (Seen, SeenLevel) = (Plane.ToPoint(position), Plane.LevelOf(position));
            return Seen;
        }

        /// <summary>Tells the crowd of any move that it did not make.</summary>
        public abstract void Report(Simulation simulation);

        /// <summary>Acts on a step of the crowd.</summary>
        public abstract void Move(Simulation simulation, float seconds);

        /// <summary>Acts before a step of the physics.</summary>
        public virtual void FixedMove(Simulation simulation, float seconds)
        {
        }

        /// <summary>Keeps it from coasting once the agent no longer drives it.</summary>
        public virtual void Halt()
        {
        }

        public virtual void Teleport(Vector3 position) => Frame.position = position;

        /// <summary>Its position at the far end of its link. A script may have lifted it since it came there.</summary>
        public Vector3 LandingOf(in AgentInfo info, Simulation simulation) =>
            Plane.ToWorld(info.Link.Position, simulation.Level is null ? SeenLevel : info.Link3D.Y + Clearance);

        protected void TurnTransform()
        {
            if (Agent.Facing == AgentFacing.None)
            {
                turnedTo = default;
            }
            else if (InCrowd.Heading != turnedTo)
            {
                (Frame.rotation, turnedTo) = (Rotation, InCrowd.Heading);
            }
        }

        private static T Required<T>(WayfieldAgent agent)
            where T : Component => agent.TryGetComponent(out T found)
            ? found
            : throw new InvalidOperationException($"The agent's Movement is {agent.Movement}, but its object has none.");
    }
}
