#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>
    /// Searches any map or graph, and holds the last result. Keep one for each thread and use it again: once warm it
    /// allocates nothing. Its result outlives edits and the map itself. Reading a path where there is none throws, with
    /// <see cref="ErrorCode.NoResult"/>.
    /// </summary>
    public sealed unsafe partial class Query : NativeObject
    {
        /// <summary>Creates a query with no result.</summary>
        public Query()
        {
            wf_query query;
            Ok(wf_query_create(&query));
            Own(query.id);
        }

        /// <summary>The handle, for raw calls. It is valid while this owner is.</summary>
        public wf_query Handle => new wf_query { id = Id };

        /// <summary>Every cell of the last path, both ends included.</summary>
        public Listing<Cell> Cells => new(this, static (query, items, capacity, count) =>
            wf_query_cells(((Query)query).Handle, (Cell*)items, capacity, count));

        /// <summary>The cells where the last path starts, turns, enters or leaves a link, and ends.</summary>
        public Listing<Cell> TurningPoints => new(this, static (query, items, capacity, count) =>
            wf_query_turning_points(((Query)query).Handle, (Cell*)items, capacity, count));

        /// <summary>
        /// The world position of the body's centre on every cell of the last path; on a graph or mesh, its points.
        /// </summary>
        public Listing<WorldPoint> Positions => new(this, static (query, items, capacity, count) =>
            wf_query_positions(((Query)query).Handle, (WorldPoint*)items, capacity, count));

        /// <summary>The world position of the body's centre on each turning point of the last path.</summary>
        public Listing<WorldPoint> TurningPositions => new(this, static (query, items, capacity, count) =>
            wf_query_turning_positions(((Query)query).Handle, (WorldPoint*)items, capacity, count));

        /// <summary>The links that the last path takes, in order.</summary>
        public Listing<PathLink> Links => new(this, static (query, items, capacity, count) =>
            wf_query_links(((Query)query).Handle, (wf_path_link*)items, capacity, count));

        /// <summary>The cells of the last <c>FindRange</c>, cheapest first and then row by row.</summary>
        public Listing<RangeCell> Range => new(this, static (query, items, capacity, count) =>
            wf_query_range(((Query)query).Handle, (wf_range_cell*)items, capacity, count));

        /// <summary>The ids of the nodes of the last path on a graph, in order.</summary>
        public Listing<int> Nodes => new(this, static (query, items, capacity, count) =>
            wf_query_nodes(((Query)query).Handle, (uint*)items, capacity, count));

        /// <summary>
        /// With <see cref="SearchOptions.RecordVisited"/>, the cells that the last search on a map expanded, in order.
        /// </summary>
        public Listing<Cell> VisitedCells => new(this, static (query, items, capacity, count) =>
            wf_query_visited_cells(((Query)query).Handle, (Cell*)items, capacity, count));

        /// <summary>
        /// With <see cref="SearchOptions.RecordVisited"/>, the nodes that the last search on a graph expanded, in
        /// order.
        /// </summary>
        public Listing<int> VisitedNodes => new(this, static (query, items, capacity, count) =>
            wf_query_visited_nodes(((Query)query).Handle, (uint*)items, capacity, count));

        internal static wf_path_info BlankInfo => new wf_path_info { struct_size = (uint)sizeof(wf_path_info) };

        /// <summary>Finds a path between two cells in fast mode. Having none is an outcome, not an exception.</summary>
        public PathInfo FindPath(Map map, Cell start, Cell goal, int profile = 0) =>
            FindPath(map, new PathRequest(start, goal) { Profile = profile });

        /// <summary>
        /// Finds a path, which <see cref="Cells"/> and its kin then give. Having none is an outcome, not an exception.
        /// </summary>
        public PathInfo FindPath(Map map, in PathRequest request)
        {
            using var pins = default(Pins);
            wf_path_request raw = pins.ToNative(request);
            wf_path_info info = BlankInfo;
            Ok(wf_find_path(Handle, Map.Of(map), &raw, &info), map);
            return new PathInfo(info);
        }

        /// <summary>
        /// Answers a request without making its path, which is quicker in fast mode. The outcome is exact, and the cost
        /// is an upper bound. The query is left with no path.
        /// </summary>
        public PathInfo EstimatePath(Map map, in PathRequest request)
        {
            using var pins = default(Pins);
            wf_path_request raw = pins.ToNative(request);
            wf_path_info info = BlankInfo;
            Ok(wf_query_estimate_path(Handle, Map.Of(map), &raw, &info), map);
            return new PathInfo(info);
        }

        /// <summary>
        /// Searches between two world positions and makes <paramref name="path"/> the smoothed result, or empty if
        /// there is none. The answer describes the path of cells, which the query keeps.
        /// </summary>
        public PathInfo FindSmoothPath(Map map, in SmoothRequest request, WorldPath path)
        {
            using var pins = default(Pins);
            wf_smooth_request raw = pins.ToNative(request);
            wf_path_info info = BlankInfo;
            Ok(wf_find_smooth_path(Handle, Map.Of(map), &raw, WorldPath.Of(path), &info), map, path);
            return new PathInfo(info);
        }

        /// <summary>
        /// Searches as <see cref="FindSmoothPath"/> does, and makes <paramref name="path"/> the coarse route for
        /// <see cref="Follower.Refine"/> to work out, or empty. The answer's cost is an upper bound.
        /// </summary>
        public PathInfo FindCoarsePath(Map map, in SmoothRequest request, WorldPath path)
        {
            using var pins = default(Pins);
            wf_smooth_request raw = pins.ToNative(request);
            wf_path_info info = BlankInfo;
            Ok(wf_find_coarse_path(Handle, Map.Of(map), &raw, WorldPath.Of(path), &info), map, path);
            return new PathInfo(info);
        }

        /// <summary>
        /// Finds the shortest path at any angle on a profile's navigation mesh; <see cref="Positions"/> then gives it.
        /// It may run along walls and touch their corners. An end off the map is an error.
        /// </summary>
        public PathInfo FindMeshPath(Map map, WorldPoint start, WorldPoint goal, int profile = 0) =>
            FindMeshPath(map, new MeshRequest(new wf_mesh_request { start = start, goal = goal, profile = (uint)profile }));

        /// <summary>Finds the shortest path at any angle, as a request asks.</summary>
        public PathInfo FindMeshPath(Map map, in MeshRequest request)
        {
            using var pins = default(Pins);
            wf_mesh_request raw = pins.ToNative(request);
            wf_path_info info = BlankInfo;
            Ok(wf_find_mesh_path(Handle, Map.Of(map), &raw, &info), map);
            return new PathInfo(info);
        }

        /// <summary>
        /// Finds the cells within a budget, with their exact costs; <see cref="Range"/> then gives them. The body must
        /// cover no cell of <paramref name="avoid"/>.
        /// </summary>
        public RangeInfo FindRange(Map map, Cell start, double budget, int profile = 0, ReadOnlySpan<Cell> avoid = default)
        {
            var info = new wf_range_info { struct_size = (uint)sizeof(wf_range_info) };
            fixed (Cell* avoided = &avoid.Start())
            {
                var raw = new wf_range_request
                {
                    struct_size = (uint)sizeof(wf_range_request),
                    profile = (uint)profile,
                    start = start,
                    budget = budget,
                    avoid = avoided,
                    avoid_count = (nuint)avoid.Length,
                };
                Ok(wf_find_range(Handle, Map.Of(map), &raw, &info), map);
            }
            return new RangeInfo(info);
        }

        /// <summary>Finds the cells within a budget, with all the options of a request.</summary>
        public RangeInfo FindRange(Map map, in RangeRequest request)
        {
            using var pins = default(Pins);
            wf_range_request raw = pins.ToNative(request);
            var info = new wf_range_info { struct_size = (uint)sizeof(wf_range_info) };
            Ok(wf_find_range(Handle, Map.Of(map), &raw, &info), map);
            return new RangeInfo(info);
        }

        /// <summary>
        /// Makes the way to a cell of the last range the query's path, with no new search. A cell that is not in it
        /// gives <see cref="PathOutcome.OverCeiling"/>.
        /// </summary>
        public PathInfo SelectRangePath(Cell cell)
        {
            wf_path_info info = BlankInfo;
            Ok(wf_query_range_path(Handle, &cell, &info));
            return new PathInfo(info);
        }

        /// <summary>
        /// Keeps up to <paramref name="capacity"/> recent answers, to give again for the same request while its map is
        /// unedited. It never changes an answer. Any call empties the cache, and 0, the default, turns it off.
        /// </summary>
        public void SetCache(int capacity) =>
            Ok(wf_query_set_cache(Handle, Arguments.Unsigned(capacity, nameof(capacity))));

        internal static wf_query Of(Query query) => Arguments.NotNull(query, nameof(query)).Handle;

        private protected override int Destroy(ulong handle) => wf_query_destroy(new wf_query { id = handle });
    }
}
