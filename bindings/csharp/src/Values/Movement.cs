// Shorthands for paths and crowds. Values.g.cs has the members that mirror C's.
#nullable enable
using System.Collections.Generic;

namespace Wayfield
{
    public partial struct PathPoint
    {
        /// <summary>A point that is walked to.</summary>
        public PathPoint(WorldPoint position, int floor = 0) : this() =>
            (Position, Floor) = (position, floor);
    }

    public partial struct AgentOptions
    {
        /// <summary>An agent on floor 0, of profile 0.</summary>
        public AgentOptions(WorldPoint position, float radius, float maxSpeed) : this() =>
            (Position, Radius, MaxSpeed) = (position, radius, maxSpeed);
    }

    public partial struct AgentSearch
    {
        /// <summary>Agents on floor 0 within a radius, on any of some layers; with 0, on any at all.</summary>
        public AgentSearch(float radius, uint layers = 0) : this() => (Radius, Layers) = (radius, layers);
    }

    /// <summary>
    /// The objects that a crowd refers to. A save names each by its place in these lists, so give their equals, in the
    /// same order, to load it. The lists may hold more than is used.
    /// </summary>
    public struct CrowdInputs
    {
        /// <summary>The fields that agents follow.</summary>
        public IReadOnlyList<FlowField>? Fields { get; set; }

        /// <summary>The maps that agents know in place of the real one.</summary>
        public IReadOnlyList<Map>? Maps { get; set; }

        /// <summary>The layers of agents' knowledge and of their paths.</summary>
        public IReadOnlyList<InfluenceLayer>? Influences { get; set; }
    }

    public partial struct AgentOrder
    {
        /// <summary>Brake and stand.</summary>
        public static AgentOrder Stop => default;

        /// <summary>Head straight for a position with no search, sliding along what is in the way.</summary>
        public static AgentOrder Seek(WorldPoint target) => new AgentOrder { Kind = OrderKind.Seek, Target = target };

        /// <summary>Search for a way to a position and follow it, or get as near as there is a way.</summary>
        public static AgentOrder GoTo(WorldPoint target, int floor = 0, SquadFormation formation = default) =>
            new AgentOrder { Kind = OrderKind.GoTo, Target = target, Floor = floor, Formation = formation };

        /// <summary>Join a path and follow it.</summary>
        public static AgentOrder Follow(WorldPath path, SquadFormation formation = default) =>
            new AgentOrder { Kind = OrderKind.FollowPath, Path = path, Formation = formation };

        /// <summary>Follow a field.</summary>
        public static AgentOrder Follow(FlowField field) =>
            new AgentOrder { Kind = OrderKind.FollowField, Field = field };

        /// <summary>Go to whichever cell of a goal is cheapest to reach, or to another if that is taken.</summary>
        public static AgentOrder GoToGoal(Goal goal) => new AgentOrder { Kind = OrderKind.GoToGoal, Goal = goal };

        /// <summary>Go after another agent, and keep up with it at a gap between their edges.</summary>
        public static AgentOrder Chase(AgentId quarry, float gap = 0) =>
            new AgentOrder { Kind = OrderKind.Chase, Quarry = quarry, StopDistance = gap };
    }
}
