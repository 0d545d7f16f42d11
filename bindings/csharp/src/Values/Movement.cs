// Shorthands for paths and crowds. Values.g.cs has the members that mirror C's.
#nullable enable
using static Wayfield.Native.NativeMethods;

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

    public readonly partial struct AgentInfo
    {
        /// <summary>Whether it stops at each link.</summary>
        public bool WaitsAtLinks => Bits.Has(Raw.flags, WF_AGENT_WAITS_AT_LINKS);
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
    }
}
