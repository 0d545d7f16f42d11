// Shorthands for requests and their answers. Values.g.cs has the members that mirror C's.
#nullable enable
using System;

namespace Wayfield
{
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

    public partial struct Goal
    {
        /// <summary>The cells within a range of a rectangle; by default, those of the rectangle.</summary>
        public Goal(CellRect target, float minRange = 0, float maxRange = 0) : this() =>
            (Target, MinRange, MaxRange) = (target, minRange, maxRange);

        /// <summary>Any cell beside a rectangle, such as a building.</summary>
        public static Goal Beside(CellRect target) => new Goal(target, 1, 1);

        /// <summary>Any cell of the map that has all of these area tags.</summary>
        public static Goal Tagged(uint tags) => new Goal { Tags = tags };
    }

    public partial struct PathRequest
    {
        /// <summary>A path between two cells.</summary>
        public PathRequest(Cell start, Cell goal) : this() =>
            (Start, Goal) = (start, goal);

        /// <summary>A path to whichever goal is cheapest to reach.</summary>
        public PathRequest(Cell start, ReadOnlyMemory<Goal> goals) : this() =>
            (Start, Goals) = (start, goals);
    }

    public partial struct SmoothRequest
    {
        /// <summary>A path between two positions on floor 0.</summary>
        public SmoothRequest(WorldPoint start, WorldPoint goal, float radius = 0) : this() =>
            (Start, Goal, Radius) = (start, goal, radius);
    }

    public partial struct RangeRequest
    {
        /// <summary>The cells that can be reached from a start for a cost.</summary>
        public RangeRequest(Cell start, double budget) : this() =>
            (Start, Budget) = (start, budget);
    }

    public partial struct MeshRequest
    {
        /// <summary>A path between two positions.</summary>
        public MeshRequest(WorldPoint start, WorldPoint goal) : this() =>
            (Start, Goal) = (start, goal);
    }

    public partial struct GraphRequest
    {
        /// <summary>A path between two nodes.</summary>
        public GraphRequest(int start, int goal) : this() =>
            (Start, Goal) = (start, goal);
    }

    public partial struct FieldOptions
    {
        /// <summary>A field that leads to any of some cells.</summary>
        public FieldOptions(ReadOnlyMemory<Cell> goals) : this() =>
            Goals = goals;
    }

    public partial struct FieldKey
    {
        /// <summary>The field of a goal.</summary>
        public FieldKey(Goal goal, int profile = 0) : this() =>
            (Goal, Profile) = (goal, profile);
    }

    public readonly partial struct PathInfo
    {
        /// <summary>Whether there is a path to read: to a goal, or a partial one.</summary>
        public bool HasPath => Outcome == PathOutcome.Found || Outcome == PathOutcome.Partial;
    }
}
