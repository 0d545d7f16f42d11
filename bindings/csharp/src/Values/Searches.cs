#nullable enable
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>A way to search a map or a graph.</summary>
    public enum SearchAlgorithm
    {
        /// <summary>
        /// On a map, what the request's mode uses. On a graph, a cheapest path by A* or from the graph's table.
        /// </summary>
        Default = (int)WF_ALGORITHM_DEFAULT,

        /// <summary>The fewest moves, whatever they cost. It takes no ceiling.</summary>
        BreadthFirst = (int)WF_ALGORITHM_BREADTH_FIRST,

        /// <summary>Some path, often a very long one. It takes no ceiling.</summary>
        DepthFirst = (int)WF_ALGORITHM_DEPTH_FIRST,

        /// <summary>A cheapest path, found by spreading evenly.</summary>
        Dijkstra = (int)WF_ALGORITHM_DIJKSTRA,

        /// <summary>A cheapest path, found by heading for the goal.</summary>
        AStar = (int)WF_ALGORITHM_ASTAR,

        /// <summary>A path of at most <c>Weight</c> times the least cost.</summary>
        WeightedAStar = (int)WF_ALGORITHM_WEIGHTED_ASTAR,

        /// <summary>A cheapest path, by depth-first passes under a rising bound.</summary>
        IterativeDeepening = (int)WF_ALGORITHM_ITERATIVE_DEEPENING,

        /// <summary>A cheapest path, by Dijkstra's search from both ends.</summary>
        Bidirectional = (int)WF_ALGORITHM_BIDIRECTIONAL,
    }

    /// <summary>How A* estimates the cost that is left.</summary>
    public enum SearchHeuristic
    {
        /// <summary>On a map, the length of a walk over open ground. On a graph, the straight line.</summary>
        Default = (int)WF_HEURISTIC_DEFAULT,

        /// <summary>The straight line.</summary>
        Euclidean = (int)WF_HEURISTIC_EUCLIDEAN,

        /// <summary>The sum of the gaps along both axes.</summary>
        Manhattan = (int)WF_HEURISTIC_MANHATTAN,

        /// <summary>Straight and diagonal steps.</summary>
        Octile = (int)WF_HEURISTIC_OCTILE,

        /// <summary>The greater of the gaps along both axes.</summary>
        Chebyshev = (int)WF_HEURISTIC_CHEBYSHEV,
    }

    /// <summary>How to answer one request, on a map or a graph.</summary>
    public struct SearchOptions
    {
        private ulong workLimit;

        /// <summary>A search by one algorithm.</summary>
        public SearchOptions(SearchAlgorithm algorithm) : this() =>
            Algorithm = algorithm;

        /// <summary>The search to use.</summary>
        public SearchAlgorithm Algorithm { get; set; }

        /// <summary>
        /// For the three kinds of A*. Each is scaled so that it never overestimates: the choice changes the work, and
        /// never the promise about the cost.
        /// </summary>
        public SearchHeuristic Heuristic { get; set; }

        /// <summary>For <see cref="SearchAlgorithm.WeightedAStar"/>, from 1 to 1024. Otherwise zero.</summary>
        public double Weight { get; set; }

        /// <summary>
        /// The most cells or nodes to expand before giving up with <see cref="PathOutcome.OverLimit"/>. Zero is a
        /// million for iterative deepening, and no limit for the others.
        /// </summary>
        public long WorkLimit
        {
            readonly get => (long)workLimit;
            set => workLimit = Arguments.Unsigned(value);
        }

        /// <summary>
        /// List what is expanded, for <see cref="Query.VisitedCells"/> or <see cref="Query.VisitedNodes"/>.
        /// </summary>
        public bool RecordVisited { get; set; }
    }
}
