#nullable enable

namespace Wayfield.Unity
{
    /// <summary>A transform that is put where the crowd has moved its agent.</summary>
    internal sealed class TransformBody : AgentBody
    {
        // While these stay the same it stands right, and needs no ray.
        private (WorldPoint Point, GroundProbe? Ground, float Offset)? stood;

        public TransformBody(WayfieldAgent agent, GroundPlane plane) : base(agent, plane)
        {
        }

        public override WorldPoint Velocity => InCrowd.Velocity;

        public override void Report(Simulation simulation)
        {
            WorldPoint before = Seen;
            if (Locate() != before)
            {
                simulation.Teleport(InCrowd, Seen);
                stood = null;
            }
        }

        public override void Move(Simulation simulation, float seconds)
        {
            TurnTransform();
            var stands = (InCrowd.Position, Agent.FollowsGround ? simulation.Ground : null, Agent.BaseOffset);
            if (stood != stands)
            {
                (Frame.position, stood) = (StandingAt(InCrowd.Position, simulation), stands);
                Locate();
            }
        }
    }
}
