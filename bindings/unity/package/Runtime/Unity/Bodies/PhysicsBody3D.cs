#nullable enable
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>A Rigidbody. A dynamic one keeps its velocity off the plane, and so falls and jumps.</summary>
    internal sealed class PhysicsBody3D : PhysicsBody
    {
        private readonly Rigidbody body;
        private WorldPoint pushed;

        public PhysicsBody3D(WayfieldAgent agent, GroundPlane plane, Rigidbody body) : base(agent, plane)
        {
            // Physics may not have heard yet where a new object was put.
            this.body = body;
            body.position = Frame.position;
        }

        // An interpolated transform lags behind its body.
        public override Vector3 Position => body.position;

        public override WorldPoint Velocity => body.isKinematic ? pushed : Plane.ToPoint(LinearVelocity);

        public override bool IsUsable => body != null;

        protected override bool KeepsToGround => Agent.FollowsGround && body.isKinematic;

        private Vector3 LinearVelocity
        {
#if UNITY_6000_0_OR_NEWER
            get => body.linearVelocity;
            set => body.linearVelocity = value;
#else
            get => body.velocity;
            set => body.velocity = value;
#endif
        }

        public override void Halt()
        {
            pushed = default;
            if (IsUsable && !body.isKinematic)
            {
                LinearVelocity = Plane.ToWorld(default, Plane.LevelOf(LinearVelocity));
            }
        }

        public override void Teleport(Vector3 position) => (Frame.position, body.position) = (position, position);

        protected override void Push(Simulation simulation, WorldPoint velocity, float seconds)
        {
            pushed = velocity;
            if (body.isKinematic)
            {
                WorldPoint from = Plane.ToPoint(body.position);
                var to = new WorldPoint(from.X + (velocity.X * seconds), from.Y + (velocity.Y * seconds));
                float level = KeepsToGround && simulation.Level is BakedLevel baked
                    ? GroundAt(to, baked) + Agent.BaseOffset
                    : Plane.LevelOf(body.position);
                body.MovePosition(Plane.ToWorld(to, level));
            }
            else
            {
                LinearVelocity = Plane.ToWorld(velocity, Plane.LevelOf(LinearVelocity));
            }
            if (Agent.Facing != AgentFacing.None)
            {
                body.MoveRotation(Rotation);
            }
        }

        /// <summary>Physics runs ahead of the crowd. A body that reaches over a ledge keeps the crowd's height.</summary>
        private float GroundAt(WorldPoint point, BakedLevel level)
        {
            float reach = level.Info.AgentHeight / 2;
            float? ground = level.Map.GetGroundHeight(new WorldPoint3(point.X, InCrowd.Height + reach - level.Info.StepHeight, point.Y));
            return ground > InCrowd.Height - reach ? ground.Value : InCrowd.Height;
        }
    }
}
