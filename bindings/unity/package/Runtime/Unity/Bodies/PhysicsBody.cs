#nullable enable
using System;

namespace Wayfield.Unity
{
    /// <summary>
    /// A rigidbody. The crowd steps with the frames and physics at its own rate, so each physics step takes the
    /// crowd's latest velocity.
    /// </summary>
    internal abstract class PhysicsBody : GameBody
    {
        // A physics step can be longer than the frame that the velocity was meant for, and must not pass the goal.
        private float distanceLeft;

        protected PhysicsBody(WayfieldAgent agent, GroundPlane plane) : base(agent, plane)
        {
        }

        public sealed override void FixedMove(Simulation simulation, float seconds)
        {
            WorldPoint velocity = Plane.ToPoint(Agent.DesiredVelocity);
            float stride = Points.Length(velocity) * seconds;
            if (stride > distanceLeft)
            {
                velocity = Points.Scaled(velocity, distanceLeft / stride);
            }
            distanceLeft = Math.Max(distanceLeft - stride, 0);
            Push(simulation, velocity, seconds);
        }

        protected sealed override void Drive(float seconds)
        {
            float left = Agent.RemainingDistance;
            distanceLeft = left > 0 ? left : float.PositiveInfinity;
        }

        protected abstract void Push(Simulation simulation, WorldPoint velocity, float seconds);
    }
}
