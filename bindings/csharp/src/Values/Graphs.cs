// Shorthands for nodes and edges. Values.g.cs has the members that mirror C's.
#nullable enable
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public partial struct WaypointNode
    {
        /// <summary>A node at a position, or nowhere.</summary>
        public WaypointNode(int id, WorldPoint? position = null) : this() =>
            (Id, Position) = (id, position);

        /// <summary>Where it is in the world; null if it is nowhere.</summary>
        public WorldPoint? Position
        {
            readonly get => Bits.Has(Raw.flags, WF_GRAPH_NODE_NO_POSITION) ? null : Raw.position;
            set
            {
                Raw.flags = Bits.With(Raw.flags, WF_GRAPH_NODE_NO_POSITION, !value.HasValue);
                Raw.position = value.GetValueOrDefault();
            }
        }
    }

    public partial struct WaypointEdge
    {
        /// <summary>An edge between two nodes.</summary>
        public WaypointEdge(int from, int to, bool twoWay = false) : this() =>
            (From, To, TwoWay) = (from, to, twoWay);
    }
}
