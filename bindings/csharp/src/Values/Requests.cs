#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>How a path on a map is found.</summary>
    public enum PathMode
    {
        /// <summary>
        /// Through the sector tree: exact about reachability, optimal whenever the optimum costs 32 or less, and close
        /// to optimal otherwise.
        /// </summary>
        Fast = (int)WF_MODE_FAST,

        /// <summary>Always optimal. Its index is the region labels; it never builds the tree.</summary>
        Optimal = (int)WF_MODE_OPTIMAL,
    }

    /// <summary>
    /// The cells within some range of a target that carry some tags. With a target alone it is any cell of that
    /// rectangle; with both ranges 1, anywhere beside it; with tags alone, any cell of the map that has them. Range is
    /// measured from the body's nearest cell to the target's, whatever lies between: on squares in a straight line from
    /// centre to centre, on hexes in steps. It does not reach onto another floor.
    /// </summary>
    public struct Goal
    {
        internal wf_goal Raw;

        /// <summary>The cells within a range of a rectangle; by default, those of the rectangle.</summary>
        public Goal(CellRect target, float minRange = 0, float maxRange = 0) : this() =>
            (Target, MinRange, MaxRange) = (target, minRange, maxRange);

        /// <summary>
        /// A rectangle inside the map; it may be blocked. With <c>Tags</c>, one of size 0x0 is the whole map.
        /// </summary>
        public CellRect Target { readonly get => Raw.target; set => Raw.target = value; }

        /// <summary>The least range, in cells. At 1 the body stays off the target.</summary>
        public float MinRange { readonly get => Raw.min_range; set => Raw.min_range = value; }

        /// <summary>The greatest range. At 0 the body must stand on a cell of the target.</summary>
        public float MaxRange { readonly get => Raw.max_range; set => Raw.max_range = value; }

        /// <summary>The area tags that every cell under the body must have, all of them.</summary>
        public uint Tags { readonly get => Raw.tags; set => Raw.tags = value; }

        /// <summary>Any cell beside a rectangle, such as a building.</summary>
        public static Goal Beside(CellRect target) => new Goal(target, 1, 1);

        /// <summary>Any cell of the map that has all of these area tags.</summary>
        public static Goal Tagged(uint tags) => new Goal { Tags = tags };
    }

    /// <summary>A question about a path.</summary>
    public struct PathRequest
    {
        internal wf_path_request Raw;
        private double? influenceScale;

        /// <summary>A path between two cells.</summary>
        public PathRequest(Cell start, Cell goal) : this() =>
            (Start, Goal) = (start, goal);

        /// <summary>A path to whichever goal is cheapest to reach.</summary>
        public PathRequest(Cell start, ReadOnlyMemory<Goal> goals) : this() =>
            (Start, Goals) = (start, goals);

        /// <summary>Where the mover stands.</summary>
        public Cell Start { readonly get => Raw.start; set => Raw.start = value; }

        /// <summary>Where it should stand, unless there are <c>Goals</c>.</summary>
        public Cell Goal { readonly get => Raw.goal; set => Raw.goal = value; }

        /// <summary>How the path is found.</summary>
        public PathMode Mode { readonly get => (PathMode)Raw.mode; set => Raw.mode = (uint)value; }

        /// <summary>The number of the mover's profile.</summary>
        public int Profile { readonly get => (int)Raw.profile; set => Raw.profile = Arguments.Unsigned(value); }

        /// <summary>The most that the path may cost; null for no limit.</summary>
        public double? Ceiling
        {
            readonly get => Bits.Has(Raw.flags, WF_PATH_CEILING) ? Raw.ceiling : null;
            set
            {
                Raw.flags = Bits.With(Raw.flags, WF_PATH_CEILING, value.HasValue);
                Raw.ceiling = value.GetValueOrDefault();
            }
        }

        /// <summary>
        /// Places of which the cheapest to reach will do. Null means <see cref="Goal"/>; an empty list is a blocked
        /// goal.
        /// </summary>
        public ReadOnlyMemory<Goal>? Goals { get; set; }

        /// <summary>
        /// Cells that the body must not cover, such as those of other units. They do not block a diagonal step past
        /// them, and those under the body at the start are ignored.
        /// </summary>
        public ReadOnlyMemory<Cell> Avoid { get; set; }

        /// <summary>
        /// Rectangles inside the map that are walls for this request alone. It is then answered optimally.
        /// </summary>
        public ReadOnlyMemory<CellRect> TrialWalls { get; set; }

        /// <summary>
        /// A layer whose values, times <c>InfluenceScale</c>, are added to the costs of the cells; or null. No product
        /// may be negative. The request is then answered optimally.
        /// </summary>
        public InfluenceLayer? Influence { get; set; }

        /// <summary>What the values of <c>Influence</c> are multiplied by; 1 unless it is set. At 0 they add nothing.</summary>
        public double InfluenceScale { readonly get => influenceScale ?? 1; set => influenceScale = value; }

        /// <summary>A classic search in place of the mode's own, and whether to list what is visited.</summary>
        public SearchOptions Search { get; set; }

        /// <summary>
        /// If no goal can be reached, go to the reachable cell that is nearest to one in a straight line.
        /// </summary>
        public bool AllowPartial
        {
            readonly get => Bits.Has(Raw.flags, WF_PATH_PARTIAL);
            set => Raw.flags = Bits.With(Raw.flags, WF_PATH_PARTIAL, value);
        }

        /// <summary>
        /// If the body does not fit on the start, first walk straight to a nearest cell where it does.
        /// </summary>
        public bool Escape
        {
            readonly get => Bits.Has(Raw.flags, WF_PATH_ESCAPE);
            set => Raw.flags = Bits.With(Raw.flags, WF_PATH_ESCAPE, value);
        }

        internal readonly unsafe wf_path_request ToNative(ref Pins pins)
        {
            wf_path_request raw = ToNative();
            raw.goals = (wf_goal*)pins.AddOptional(Goals, out raw.goal_count);
            raw.avoid = pins.Add(Avoid, out raw.avoid_count);
            raw.trial_walls = pins.Add(TrialWalls, out raw.trial_wall_count);
            raw.influence = Influence?.Handle ?? default;
            return raw;
        }

        internal readonly unsafe wf_path_request ToNative()
        {
            wf_path_request raw = Raw;
            raw.struct_size = (uint)sizeof(wf_path_request);
            raw.influence_scale = InfluenceScale;
            raw.flags = Bits.With(raw.flags, WF_PATH_RECORD_VISITED, Search.RecordVisited);
            (raw.algorithm, raw.heuristic) = ((uint)Search.Algorithm, (uint)Search.Heuristic);
            (raw.weight, raw.work_limit) = (Search.Weight, (ulong)Search.WorkLimit);
            return raw;
        }
    }

    /// <summary>A request for a path between two world positions.</summary>
    public struct SmoothRequest
    {
        internal wf_smooth_request Raw;
        private double? influenceScale;

        /// <summary>A path between two positions on floor 0.</summary>
        public SmoothRequest(WorldPoint start, WorldPoint goal, float radius = 0) : this() =>
            (Start, Goal, Radius) = (start, goal, radius);

        /// <summary>Where the body's centre is.</summary>
        public WorldPoint Start { readonly get => Raw.start; set => Raw.start = value; }

        /// <summary>Where it should be.</summary>
        public WorldPoint Goal { readonly get => Raw.goal; set => Raw.goal = value; }

        /// <summary>The floor of <c>Start</c>.</summary>
        public int StartFloor
        {
            readonly get => (int)Raw.start_floor;
            set => Raw.start_floor = Arguments.Unsigned(value);
        }

        /// <summary>The floor of <c>Goal</c>.</summary>
        public int GoalFloor { readonly get => (int)Raw.goal_floor; set => Raw.goal_floor = Arguments.Unsigned(value); }

        /// <summary>How the path is found.</summary>
        public PathMode Mode { readonly get => (PathMode)Raw.mode; set => Raw.mode = (uint)value; }

        /// <summary>The number of the mover's profile.</summary>
        public int Profile { readonly get => (int)Raw.profile; set => Raw.profile = Arguments.Unsigned(value); }

        /// <summary>The room to keep from walls, in world units: up to half the width of the profile's body.</summary>
        public float Radius { readonly get => Raw.radius; set => Raw.radius = value; }

        /// <summary>Lead as near as possible to a goal that is sealed off, in a wall or off its floor.</summary>
        public bool AllowPartial
        {
            readonly get => Bits.Has(Raw.flags, WF_SMOOTH_PARTIAL);
            set => Raw.flags = Bits.With(Raw.flags, WF_SMOOTH_PARTIAL, value);
        }

        /// <summary>
        /// A layer whose values, times <c>InfluenceScale</c>, are added to the costs of the cells; or null. It counts in
        /// both the search and the smoothing, and the path keeps it, as by <see cref="WorldPath.SetInfluence"/>.
        /// </summary>
        public InfluenceLayer? Influence { get; set; }

        /// <summary>What the values of <c>Influence</c> are multiplied by; 1 unless it is set. At 0 they add nothing.</summary>
        public double InfluenceScale { readonly get => influenceScale ?? 1; set => influenceScale = value; }

        internal readonly unsafe wf_smooth_request ToNative()
        {
            wf_smooth_request raw = Raw;
            raw.struct_size = (uint)sizeof(wf_smooth_request);
            raw.influence = Influence?.Handle ?? default;
            raw.influence_scale = InfluenceScale;
            return raw;
        }
    }
}
