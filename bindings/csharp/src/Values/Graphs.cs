#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>A graph as a whole.</summary>
    public readonly struct GraphInfo
    {
        internal readonly wf_graph_info Raw;

        internal GraphInfo(in wf_graph_info raw) => Raw = raw;

        /// <summary>The number of its nodes.</summary>
        public int NodeCount => (int)Raw.node_count;

        /// <summary>The number of its edges; a two-way edge is two.</summary>
        public long EdgeCount => (long)Raw.edge_count;

        /// <summary>A number that rises with every edit.</summary>
        public ulong Revision => Raw.revision;

        /// <summary>The heap memory that it holds, its table included.</summary>
        public long Bytes => (long)Raw.bytes;

        /// <summary>Whether it has a table now.</summary>
        public bool HasTable => Raw.has_table != 0;
    }

    /// <summary>A place in a graph.</summary>
    public struct WaypointNode
    {
        internal wf_graph_node Raw;

        internal WaypointNode(in wf_graph_node raw) : this() => Raw = raw;

        /// <summary>A node at a position, or nowhere.</summary>
        public WaypointNode(int id, WorldPoint? position = null) : this() =>
            (Id, Position) = (id, position);

        /// <summary>
        /// The caller's number for it, below <see cref="WaypointGraph.MaxNodes"/>. Memory follows the greatest id, so
        /// keep them low.
        /// </summary>
        public int Id { readonly get => (int)Raw.id; set => Raw.id = Arguments.Unsigned(value); }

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

        /// <summary>The floor that it is on.</summary>
        public int Floor { readonly get => (int)Raw.floor; set => Raw.floor = Arguments.Unsigned(value); }

        /// <summary>Bits of the caller's choosing, such as "cover" or "ammunition".</summary>
        public uint Tags { readonly get => Raw.tags; set => Raw.tags = value; }
    }

    /// <summary>A way from one node to another. A graph has at most one for each ordered pair.</summary>
    public struct WaypointEdge
    {
        internal wf_graph_edge Raw;

        /// <summary>An edge between two nodes.</summary>
        public WaypointEdge(int from, int to, bool twoWay = false) : this() =>
            (From, To, TwoWay) = (from, to, twoWay);

        /// <summary>The id of the node that it leaves.</summary>
        public int From { readonly get => (int)Raw.from; set => Raw.from = Arguments.Unsigned(value); }

        /// <summary>The id of the node that it leads to.</summary>
        public int To { readonly get => (int)Raw.to; set => Raw.to = Arguments.Unsigned(value); }

        /// <summary>
        /// From 0 to 2^20, rounded to a multiple of 2^-20. If null, the edge costs the distance between its ends when
        /// it is set, or 1 if either has no position.
        /// </summary>
        public double? Cost
        {
            readonly get => Bits.Has(Raw.flags, WF_GRAPH_EDGE_COST) ? Raw.cost : null;
            set
            {
                Raw.flags = Bits.With(Raw.flags, WF_GRAPH_EDGE_COST, value.HasValue);
                Raw.cost = value.GetValueOrDefault();
            }
        }

        /// <summary>With <see cref="IsLink"/>, the number that paths report.</summary>
        public ulong LinkUserId { readonly get => Raw.link_user_id; set => Raw.link_user_id = value; }

        /// <summary>It also stands for the edge back.</summary>
        public bool TwoWay
        {
            readonly get => Bits.Has(Raw.flags, WF_GRAPH_EDGE_TWO_WAY);
            set => Raw.flags = Bits.With(Raw.flags, WF_GRAPH_EDGE_TWO_WAY, value);
        }

        /// <summary>It is a link, such as a jump, and is not walked. An edge between floors always is.</summary>
        public bool IsLink
        {
            readonly get => Bits.Has(Raw.flags, WF_GRAPH_EDGE_LINK);
            set => Raw.flags = Bits.With(Raw.flags, WF_GRAPH_EDGE_LINK, value);
        }
    }

    /// <summary>Which nodes may be the nearest. They always have a position on the same floor.</summary>
    public struct NodeFilter
    {
        internal wf_node_filter Raw;

        /// <summary>The tags that a node must have, all of them.</summary>
        public uint Tags { readonly get => Raw.tags; set => Raw.tags = value; }

        /// <summary>Unless null, the map on which the mover must be able to go straight to the node.</summary>
        public Map? Map { get; set; }

        /// <summary>With <c>Map</c>, the number of the mover's profile.</summary>
        public int Profile { readonly get => (int)Raw.profile; set => Raw.profile = Arguments.Unsigned(value); }

        /// <summary>
        /// How far a node may be, in world units; zero is any distance. With <c>Map</c>, it bounds the lines tried.
        /// </summary>
        public float MaxDistance { readonly get => Raw.max_distance; set => Raw.max_distance = value; }

        internal readonly unsafe wf_node_filter ToNative()
        {
            wf_node_filter raw = Raw;
            raw.struct_size = (uint)sizeof(wf_node_filter);
            raw.map = Map?.Handle ?? default;
            return raw;
        }
    }

    /// <summary>
    /// A question about a path on a graph. At most one of <see cref="GoalPosition"/>, <see cref="GoalTags"/> and
    /// <see cref="Goals"/> may be set; with none, the goal is the node <see cref="Goal"/>.
    /// </summary>
    public struct GraphRequest
    {
        internal wf_graph_request Raw;

        /// <summary>A path between two nodes.</summary>
        public GraphRequest(int start, int goal) : this() =>
            (Start, Goal) = (start, goal);

        /// <summary>The id of the node where the mover is.</summary>
        public int Start { readonly get => (int)Raw.start; set => Raw.start = Arguments.Unsigned(value); }

        /// <summary>The id of the node where it should be.</summary>
        public int Goal { readonly get => (int)Raw.goal; set => Raw.goal = Arguments.Unsigned(value); }

        /// <summary>Unless null, the path begins here and goes straight to the nearest node.</summary>
        public WorldPoint? StartPosition
        {
            readonly get => Bits.Has(Raw.flags, WF_GRAPH_PATH_FROM_POSITION) ? Raw.start_position : null;
            set
            {
                Raw.flags = Bits.With(Raw.flags, WF_GRAPH_PATH_FROM_POSITION, value.HasValue);
                Raw.start_position = value.GetValueOrDefault();
            }
        }

        /// <summary>Unless null, the path ends here, straight from the nearest node.</summary>
        public WorldPoint? GoalPosition
        {
            readonly get => Bits.Has(Raw.flags, WF_GRAPH_PATH_TO_POSITION) ? Raw.goal_position : null;
            set
            {
                Raw.flags = Bits.With(Raw.flags, WF_GRAPH_PATH_TO_POSITION, value.HasValue);
                Raw.goal_position = value.GetValueOrDefault();
            }
        }

        /// <summary>The floor of <c>StartPosition</c>.</summary>
        public int StartFloor
        {
            readonly get => (int)Raw.start_floor;
            set => Raw.start_floor = Arguments.Unsigned(value);
        }

        /// <summary>The floor of <c>GoalPosition</c>.</summary>
        public int GoalFloor { readonly get => (int)Raw.goal_floor; set => Raw.goal_floor = Arguments.Unsigned(value); }

        /// <summary>Unless zero, the goal is whichever node with all of these tags is cheapest to reach.</summary>
        public uint GoalTags { readonly get => Raw.goal_tags; set => Raw.goal_tags = value; }

        /// <summary>With <c>Map</c>, the number of the mover's profile.</summary>
        public int Profile { readonly get => (int)Raw.profile; set => Raw.profile = Arguments.Unsigned(value); }

        /// <summary>
        /// Unless null, the map on which the line between a position and its node must be clear. That line then costs
        /// what it does on the map; otherwise it costs its length.
        /// </summary>
        public Map? Map { get; set; }

        /// <summary>The most that the path may cost; null for no limit.</summary>
        public double? Ceiling
        {
            readonly get => Bits.Has(Raw.flags, WF_GRAPH_PATH_CEILING) ? Raw.ceiling : null;
            set
            {
                Raw.flags = Bits.With(Raw.flags, WF_GRAPH_PATH_CEILING, value.HasValue);
                Raw.ceiling = value.GetValueOrDefault();
            }
        }

        /// <summary>Unless null, the goal is whichever of these nodes is cheapest to reach.</summary>
        public ReadOnlyMemory<int>? Goals { get; set; }

        /// <summary>Nodes that the path must not enter. A start node among them is ignored.</summary>
        public ReadOnlyMemory<int> Avoid { get; set; }

        /// <summary>The search to use; by default, one for a cheapest path.</summary>
        public SearchOptions Search { get; set; }

        internal readonly unsafe wf_graph_request ToNative(ref Pins pins)
        {
            wf_graph_request raw = ToNative();
            raw.goals = (uint*)pins.AddOptional(Goals, out raw.goal_count);
            raw.avoid = (uint*)pins.Add(Avoid, out raw.avoid_count);
            raw.map = Map?.Handle ?? default;
            return raw;
        }

        internal readonly unsafe wf_graph_request ToNative()
        {
            wf_graph_request raw = Raw;
            raw.struct_size = (uint)sizeof(wf_graph_request);
            raw.flags = Bits.With(raw.flags, WF_GRAPH_PATH_RECORD_VISITED, Search.RecordVisited);
            (raw.algorithm, raw.heuristic) = ((uint)Search.Algorithm, (uint)Search.Heuristic);
            (raw.weight, raw.work_limit) = (Search.Weight, (ulong)Search.WorkLimit);
            return raw;
        }
    }
}
