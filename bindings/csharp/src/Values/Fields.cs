#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>What a field tells a unit to do.</summary>
    public enum FlowAdvice
    {
        /// <summary>Go in the sample's direction.</summary>
        Move = (int)WF_ADVICE_MOVE,

        /// <summary>The unit is on a cell where its route ends. The direction is zero.</summary>
        Arrived = (int)WF_ADVICE_ARRIVED,

        /// <summary>Take the link to the sample's cell. The direction is zero.</summary>
        TakeLink = (int)WF_ADVICE_TAKE_LINK,

        /// <summary>No goal can be reached within the field's bounds and ceiling. The direction is zero.</summary>
        Unreachable = (int)WF_ADVICE_UNREACHABLE,

        /// <summary>
        /// The body does not fit here, or is off the map. The direction is toward the nearest neighbouring cell that
        /// has a route, or zero if none has.
        /// </summary>
        Blocked = (int)WF_ADVICE_BLOCKED,
    }

    /// <summary>
    /// A flow field. It needs at least one goal or area, and leads each cell to whichever is cheapest.
    /// </summary>
    public struct FieldOptions
    {
        internal wf_field_desc Raw;
        private double? influenceScale;

        /// <summary>A field that leads to any of some cells.</summary>
        public FieldOptions(ReadOnlyMemory<Cell> goals) : this() =>
            Goals = goals;

        /// <summary>The number of the movers' profile.</summary>
        public int Profile { readonly get => (int)Raw.profile; set => Raw.profile = Arguments.Unsigned(value); }

        /// <summary>
        /// No route leaves this rectangle, which is clipped to the map. The default is the whole map.
        /// </summary>
        public CellRect Bounds { readonly get => Raw.bounds; set => Raw.bounds = value; }

        /// <summary>Cells that cost more than this have no route; null for no limit.</summary>
        public double? Ceiling
        {
            readonly get => Bits.Has(Raw.flags, WF_FIELD_CEILING) ? Raw.ceiling : null;
            set
            {
                Raw.flags = Bits.With(Raw.flags, WF_FIELD_CEILING, value.HasValue);
                Raw.ceiling = value.GetValueOrDefault();
            }
        }

        /// <summary>
        /// Cells of the map at which routes may end. A goal counts for nothing while the body does not fit on it.
        /// </summary>
        public ReadOnlyMemory<Cell> Goals { get; set; }

        /// <summary>More places at which routes may end: rectangles, cells in range of one, or tagged cells.</summary>
        public ReadOnlyMemory<Goal> Areas { get; set; }

        /// <summary>
        /// Empty, or for each of <see cref="Goals"/> a starting cost from 0 to 65536, which is added to every route
        /// that ends there. It is rounded to a sixteenth.
        /// </summary>
        public ReadOnlyMemory<float> GoalCosts { get; set; }

        /// <summary>The same for each of <c>Areas</c>.</summary>
        public ReadOnlyMemory<float> AreaCosts { get; set; }

        /// <summary>
        /// With <see cref="Flee"/>, a unit is safe where the cheapest route from any threat costs this much, up to
        /// 65536. Zero means 32.
        /// </summary>
        public float SafeDistance { readonly get => Raw.safe_distance; set => Raw.safe_distance = value; }

        /// <summary>
        /// With <see cref="Flee"/>, how many cells a unit would run to be one cell further from the threats: above 1,
        /// and up to 16. Zero means 3.
        /// </summary>
        public float Daring { readonly get => Raw.daring; set => Raw.daring = value; }

        /// <summary>
        /// A layer whose values, times <c>InfluenceScale</c>, are added to the costs of the cells; or null. No product
        /// may be negative. The field keeps them as they are now, until <see cref="FlowField.SetInfluence"/>.
        /// </summary>
        public InfluenceLayer? Influence { get; set; }

        /// <summary>What the values of <c>Influence</c> are multiplied by; 1 unless it is set. At 0 they add nothing.</summary>
        public double InfluenceScale { readonly get => influenceScale ?? 1; set => influenceScale = value; }

        /// <summary>Compute only as far as the cells that are asked about, when they are. No answer changes.</summary>
        public bool Lazy
        {
            readonly get => Bits.Has(Raw.flags, WF_FIELD_LAZY);
            set => Raw.flags = Bits.With(Raw.flags, WF_FIELD_LAZY, value);
        }

        /// <summary>
        /// <c>Goals</c> are threats, and may be none. The field leads away from them, and past them if that is the way
        /// to open ground. It takes no <c>Areas</c> and no starting costs.
        /// </summary>
        public bool Flee
        {
            readonly get => Bits.Has(Raw.flags, WF_FIELD_FLEE);
            set => Raw.flags = Bits.With(Raw.flags, WF_FIELD_FLEE, value);
        }

        internal readonly unsafe wf_field_desc ToNative(ref Pins pins)
        {
            Arguments.SameLength(GoalCosts.Length, GoalCosts.IsEmpty ? 0 : Goals.Length, nameof(GoalCosts));
            Arguments.SameLength(AreaCosts.Length, AreaCosts.IsEmpty ? 0 : Areas.Length, nameof(AreaCosts));
            wf_field_desc raw = ToNative();
            raw.goals = pins.Add(Goals, out raw.goal_count);
            raw.areas = (wf_goal*)pins.Add(Areas, out raw.area_count);
            raw.goal_costs = pins.Add(GoalCosts, out _);
            raw.area_costs = pins.Add(AreaCosts, out _);
            raw.influence = Influence?.Handle ?? default;
            return raw;
        }

        internal readonly unsafe wf_field_desc ToNative()
        {
            wf_field_desc raw = Raw;
            raw.struct_size = (uint)sizeof(wf_field_desc);
            raw.influence_scale = InfluenceScale;
            return raw;
        }
    }

    /// <summary>Which of a <see cref="FieldCache"/>'s fields is wanted.</summary>
    public struct FieldKey
    {
        internal wf_field_key Raw;
        private double? influenceScale;

        /// <summary>The field of a goal.</summary>
        public FieldKey(Goal goal, int profile = 0) : this() =>
            (Goal, Profile) = (goal, profile);

        /// <summary>Where the field leads.</summary>
        public Goal Goal { readonly get => new Goal { Raw = Raw.goal }; set => Raw.goal = value.Raw; }

        /// <summary>The number of the movers' profile.</summary>
        public int Profile { readonly get => (int)Raw.profile; set => Raw.profile = Arguments.Unsigned(value); }

        /// <summary>
        /// A layer whose values, times <c>InfluenceScale</c>, are added to the costs of the cells; or null. The field is
        /// computed anew whenever they have changed.
        /// </summary>
        public InfluenceLayer? Influence { get; set; }

        /// <summary>What the values of <c>Influence</c> are multiplied by; 1 unless it is set. At 0 they add nothing.</summary>
        public double InfluenceScale { readonly get => influenceScale ?? 1; set => influenceScale = value; }

        internal readonly unsafe wf_field_key ToNative()
        {
            wf_field_key raw = Raw;
            raw.struct_size = (uint)sizeof(wf_field_key);
            raw.influence = Influence?.Handle ?? default;
            raw.influence_scale = InfluenceScale;
            return raw;
        }
    }

    /// <summary>What a field covers and shows.</summary>
    public readonly struct FlowFieldInfo
    {
        internal readonly wf_field_info Raw;

        internal FlowFieldInfo(in wf_field_info raw) => Raw = raw;

        /// <summary>The number of its profile.</summary>
        public int Profile => (int)Raw.profile;

        /// <summary>The cells that it covers.</summary>
        public CellRect Bounds => Raw.bounds;

        /// <summary>The revision of the map that it shows.</summary>
        public ulong Revision => Raw.revision;

        /// <summary>
        /// Whether every cost has been computed. Work is no part of the answer: lockstep must not use it.
        /// </summary>
        public bool IsComplete => Raw.complete != 0;
    }

    /// <summary>What a field tells a unit at one position.</summary>
    public readonly struct FlowSample
    {
        internal readonly wf_flow_sample Raw;

        internal FlowSample(in wf_flow_sample raw) => Raw = raw;

        /// <summary>What the unit should do.</summary>
        public FlowAdvice Advice => (FlowAdvice)Raw.advice;

        /// <summary>The cost from the unit's cell to the goal; infinity if there is no route.</summary>
        public float Cost => Raw.cost;

        /// <summary>
        /// A world vector of length 1, or zero. A unit may go half a cell along it before it samples again.
        /// </summary>
        public WorldPoint Direction => Raw.direction;

        /// <summary>
        /// With <see cref="FlowAdvice.TakeLink"/>, the link's far end. Otherwise the cell that the unit stands on.
        /// </summary>
        public Cell Cell => Raw.cell;
    }

    /// <summary>What a cache holds and has done.</summary>
    public readonly struct FieldCacheInfo
    {
        internal readonly wf_field_cache_info Raw;

        internal FieldCacheInfo(in wf_field_cache_info raw) => Raw = raw;

        /// <summary>The number of its fields.</summary>
        public int FieldCount => (int)Raw.field_count;

        /// <summary>The most bytes that they may take between calls.</summary>
        public long Budget => (long)Raw.budget;

        /// <summary>The bytes that they take, as <see cref="FlowField.BytesInUse"/> counts them.</summary>
        public long Bytes => (long)Raw.bytes;

        /// <summary>The calls that found their field.</summary>
        public long Hits => (long)Raw.hits;

        /// <summary>The calls that had to make it.</summary>
        public long Misses => (long)Raw.misses;
    }
}
