#nullable enable

namespace Wayfield.Unity
{
    /// <summary>A transform that is put where the crowd has moved its agent.</summary>
    internal sealed class TransformBody : AgentBody
    {
        // While these stay the same it stands right.
        private (WorldPoint Point, float? Level)? stood;

        public TransformBody(WayfieldAgent agent, GroundPlane plane) : base(agent, plane)
        {
        }

        public override WorldPoint Velocity => InCrowd.Velocity;

        protected override bool KeepsToGround => Agent.FollowsGround;

        public override void Report(Simulation simulation)
        {
            (WorldPoint before, float level) = (Seen, SeenLevel);
            if (Locate() != before || (SeenLevel != level && KeepsToGround && simulation.Level != null))
            {
                simulation.Teleport(InCrowd, Feet);
                stood = null;
            }
        }

        public override void Move(Simulation simulation, float seconds)
        {
            TurnTransform();
            float? level = KeepsToGround && simulation.Level != null ? InCrowd.Height + Agent.BaseOffset : null;
            if (stood != (InCrowd.Position, level))
            {
                (Frame.position, stood) = (Plane.ToWorld(InCrowd.Position, level ?? Plane.LevelOf(Position)), (InCrowd.Position, level));
                Locate();
            }
        }
    }
}
