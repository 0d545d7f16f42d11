#nullable enable
using System;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>A Rigidbody2D, which moves by its velocity whether it is dynamic or kinematic.</summary>
    internal sealed class PhysicsBody2D : PhysicsBody
    {
        private readonly Rigidbody2D body;

        public PhysicsBody2D(WayfieldAgent agent, GroundPlane plane, Rigidbody2D body) : base(agent, plane)
        {
            this.body = body;
            if (plane != GroundPlane.XY || !IsUsable)
            {
                throw new InvalidOperationException(
                    "A Rigidbody2D moves an agent only if it is not static, on a grid whose Plane is XY.");
            }
            // Physics may not have heard yet where a new object was put.
            body.position = new Vector2(Frame.position.x, Frame.position.y);
        }

        // An interpolated transform lags behind its body.
        public override Vector3 Position => new Vector3(body.position.x, body.position.y, Frame.position.z);

        public override WorldPoint Velocity => new WorldPoint(LinearVelocity.x, LinearVelocity.y);

        public override bool IsUsable => body != null && body.bodyType != RigidbodyType2D.Static;

        private Vector2 LinearVelocity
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
            if (IsUsable)
            {
                LinearVelocity = default;
            }
        }

        public override void Teleport(Vector3 position) =>
            (Frame.position, body.position) = (position, new Vector2(position.x, position.y));

        protected override void Push(Simulation simulation, WorldPoint velocity, float seconds)
        {
            LinearVelocity = new Vector2(velocity.X, velocity.Y);
            if (Agent.Facing != AgentFacing.None)
            {
                // MoveRotation would not turn a body whose rotation is frozen, as a unit's usually is.
                body.rotation = Degrees;
            }
        }
    }
}
