#nullable enable
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>A body that the crowd only gives a velocity. By itself, it is one that a script moves.</summary>
    internal class GameBody : AgentBody
    {
        // Physics may not run in every frame, so a body counts as standing only after this many seconds.
        private const float Standstill = 0.1f;

        private float unreported;
        private WorldPoint measured;

        public GameBody(WayfieldAgent agent, GroundPlane plane) : base(agent, plane)
        {
        }

        public override WorldPoint Velocity => measured;

        public override void Report(Simulation simulation)
        {
            WorldPoint before = Seen;
            if (Locate() != before || unreported >= Standstill)
            {
                simulation.ReportMove(InCrowd, Feet, unreported);
                measured = unreported > 0 ? Points.Scaled(Points.Between(before, Seen), 1 / unreported) : measured;
                unreported = 0;
            }
        }

        public sealed override void Move(Simulation simulation, float seconds)
        {
            unreported += seconds;
            Drive(seconds);
        }

        public override void Halt() => measured = default;

        public override void Teleport(Vector3 position)
        {
            // A character controller that has not heard of the move undoes it at its next.
            Frame.position = position;
            Physics.SyncTransforms();
        }

        protected virtual void Drive(float seconds) => TurnTransform();
    }
}
