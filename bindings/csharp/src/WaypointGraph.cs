#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>Nodes and directed edges, for <see cref="Query.FindGraphPath"/>. Threads may share a graph.</summary>
    public sealed unsafe class WaypointGraph : NativeObject
    {
        /// <summary>Node ids are below this.</summary>
        public const int MaxNodes = (int)WF_MAX_NODES;

        /// <summary>Stands for no node.</summary>
        public const int NoNode = unchecked((int)WF_NO_NODE);

        /// <summary>Creates a graph of no nodes.</summary>
        public WaypointGraph()
        {
            wf_graph graph;
            Ok(wf_graph_create(&graph));
            Own(graph.id);
        }

        private WaypointGraph(wf_graph graph) => Own(graph.id);

        /// <summary>The handle, for raw calls. It is valid while this owner is.</summary>
        public wf_graph Handle => new wf_graph { id = Id };

        /// <summary>Every node, in order of id.</summary>
        public Listing<WaypointNode> Nodes => new(this, static (graph, items, capacity, count) =>
            wf_graph_get_nodes(((WaypointGraph)graph).Handle, (wf_graph_node*)items, capacity, count));

        /// <summary>Every edge, each one way and with its cost, in order of start and then end.</summary>
        public Listing<WaypointEdge> Edges => new(this, static (graph, items, capacity, count) =>
            wf_graph_get_edges(((WaypointGraph)graph).Handle, (wf_graph_edge*)items, capacity, count));

        /// <summary>
        /// Creates a graph of all that a profile can reach from <paramref name="seed"/>, with nodes about
        /// <paramref name="spacing"/> cells apart (1 to 256). Later edits of the map do not change it.
        /// </summary>
        public static WaypointGraph FromMap(Map map, Cell seed, int spacing, int profile = 0)
        {
            wf_map ground = Map.Of(map);
            wf_graph graph;
            map.Ok(wf_graph_create_from_map(ground, (uint)profile, &seed, (uint)spacing, &graph));
            return new WaypointGraph(graph);
        }

        /// <summary>
        /// Creates the visibility graph of a map's corners, for a profile that <see cref="Map.PrepareMesh"/> accepts.
        /// Paths between positions are then the shortest at any angle that keep <paramref name="radius"/> from walls.
        /// </summary>
        public static WaypointGraph VisibilityFromMap(Map map, float radius = 0, int profile = 0)
        {
            wf_map ground = Map.Of(map);
            wf_graph graph;
            map.Ok(wf_graph_create_visibility_from_map(ground, (uint)profile, radius, &graph));
            return new WaypointGraph(graph);
        }

        /// <summary>
        /// Creates the visibility graph among obstacles on an endless plane, for a round mover.
        /// <paramref name="points"/> holds the corners of one polygon after another, and <paramref name="sizes"/> how
        /// many each has. Costs are in world units.
        /// </summary>
        public static WaypointGraph VisibilityFromPolygons(
            ReadOnlySpan<WorldPoint> points, ReadOnlySpan<int> sizes, float radius = 0)
        {
            WayfieldLibrary.EnsureLoaded();
            wf_graph graph;
            fixed (WorldPoint* corners = &points.Start())
            fixed (int* counts = &sizes.Start())
            {
                WayfieldException.ThrowIfFailed(wf_graph_create_visibility_from_polygons(
                    corners, (nuint)points.Length, (uint*)counts, (nuint)sizes.Length, radius, &graph));
            }
            return new WaypointGraph(graph);
        }

        /// <summary>
        /// Creates the graph that <see cref="Save"/> gave. A small file can describe a large graph, so give a
        /// <paramref name="memoryBudget"/> for one from a stranger.
        /// </summary>
        public static WaypointGraph Load(ReadOnlySpan<byte> bytes, long memoryBudget = 0)
        {
            WayfieldLibrary.EnsureLoaded();
            ulong budget = Arguments.Unsigned(memoryBudget, nameof(memoryBudget));
            wf_graph graph;
            fixed (byte* items = &bytes.Start())
            {
                WayfieldException.ThrowIfFailed(wf_graph_load(items, (nuint)bytes.Length, budget, &graph));
            }
            return new WaypointGraph(graph);
        }

        /// <summary>The bytes of the graph as a file, less its table. Equal graphs give equal bytes.</summary>
        public byte[] Save() => new Listing<byte>(this, static (graph, items, capacity, count) =>
            wf_graph_save(((WaypointGraph)graph).Handle, (byte*)items, capacity, count)).ToArray();

        /// <summary>Describes the graph as a whole. Counting its memory takes a pass over the nodes.</summary>
        public GraphInfo GetInfo()
        {
            var info = new wf_graph_info { struct_size = (uint)sizeof(wf_graph_info) };
            Ok(wf_graph_get_info(Handle, &info));
            return new GraphInfo(info);
        }

        /// <summary>
        /// Works out the path between every pair of up to 4096 nodes, so that a request with one goal needs no search.
        /// It never changes an answer, and an edit drops it.
        /// </summary>
        public void BuildTable() => Ok(wf_graph_build_table(Handle));

        /// <summary>Frees the table, if there is one.</summary>
        public void ReleaseTable() => Ok(wf_graph_release_table(Handle));

        /// <summary>Adds nodes, or replaces those of the same ids and keeps their edges.</summary>
        public void SetNodes(ReadOnlySpan<WaypointNode> nodes)
        {
            fixed (WaypointNode* items = &nodes.Start())
            {
                Ok(wf_graph_set_nodes(Handle, (wf_graph_node*)items, (nuint)nodes.Length));
            }
        }

        /// <summary>Removes nodes, with every edge into or out of them.</summary>
        public void RemoveNodes(ReadOnlySpan<int> ids)
        {
            fixed (int* items = &ids.Start())
            {
                Ok(wf_graph_remove_nodes(Handle, (uint*)items, (nuint)ids.Length));
            }
        }

        /// <summary>Reads one node.</summary>
        public WaypointNode GetNode(int id)
        {
            wf_graph_node node;
            Ok(wf_graph_get_node(Handle, (uint)id, &node));
            return new WaypointNode(node);
        }

        /// <summary>
        /// The nearest node in a straight line that passes the filter, or <see cref="NoNode"/>. Ties go to the lowest
        /// id.
        /// </summary>
        public int FindNearestNode(WorldPoint position, in NodeFilter filter = default, int floor = 0)
        {
            int id = NoNode;
            FindNearestNode(new ReadOnlySpan<WorldPoint>(&position, 1), new Span<int>(&id, 1), filter, floor);
            return id;
        }

        /// <summary>
        /// Writes for each position the nearest node that passes the filter, or <see cref="NoNode"/>.
        /// </summary>
        public void FindNearestNode(
            ReadOnlySpan<WorldPoint> positions, Span<int> ids, in NodeFilter filter = default, int floor = 0)
        {
            nuint count = Arguments.Room(ids.Length, positions.Length, nameof(ids));
            using var pins = default(Pins);
            wf_node_filter raw = pins.ToNative(filter);
            fixed (WorldPoint* input = &positions.Start())
            fixed (int* output = ids)
            {
                Ok(wf_graph_nearest_nodes(Handle, &raw, (uint)floor, input, count, (uint*)output));
            }
        }

        /// <summary>Adds edges, or replaces those between the same nodes.</summary>
        public void SetEdges(ReadOnlySpan<WaypointEdge> edges)
        {
            fixed (WaypointEdge* items = &edges.Start())
            {
                Ok(wf_graph_set_edges(Handle, (wf_graph_edge*)items, (nuint)edges.Length));
            }
        }

        /// <summary>Removes edges, of which only the ends and <see cref="WaypointEdge.TwoWay"/> matter.</summary>
        public void RemoveEdges(ReadOnlySpan<WaypointEdge> edges)
        {
            fixed (WaypointEdge* items = &edges.Start())
            {
                Ok(wf_graph_remove_edges(Handle, (wf_graph_edge*)items, (nuint)edges.Length));
            }
        }

        /// <summary>
        /// Lists the edges that leave one node into <paramref name="buffer"/>, which is replaced only if it is null or
        /// short.
        /// </summary>
        public Span<WaypointEdge> GetEdges(int id, [NotNull] ref WaypointEdge[]? buffer)
        {
            nuint count = 0;
            int status;
            do
            {
                fixed (WaypointEdge* items = buffer)
                {
                    status = wf_graph_get_node_edges(Handle, (uint)id, (wf_graph_edge*)items, Capacity(buffer), &count);
                }
            }
            while (Regrown(status, count, ref buffer));
            return buffer.AsSpan(0, (int)count);
        }

        private protected override int Destroy(ulong handle) => wf_graph_destroy(new wf_graph { id = handle });
    }
}
