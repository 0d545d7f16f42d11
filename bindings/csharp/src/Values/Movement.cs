#nullable enable
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>How a point of a path is reached.</summary>
    public enum PathVia
    {
        /// <summary>A point is reached in a straight line from the one before. The first point has this too.</summary>
        Walk = (int)WF_VIA_WALK,

        /// <summary>A point is reached by a link from the one before.</summary>
        Link = (int)WF_VIA_LINK,

        /// <summary>The way to a point has not been worked out yet: it is a stretch of a coarse route.</summary>
        Unrefined = (int)WF_VIA_UNREFINED,
    }

    /// <summary>The kind of curve through the points of a path.</summary>
    public enum SplineKind
    {
        /// <summary>A Catmull-Rom spline that makes no loop or cusp within a segment.</summary>
        Centripetal = (int)WF_SPLINE_CENTRIPETAL,

        /// <summary>
        /// The classic Catmull-Rom spline, which overshoots where a short segment follows a long one.
        /// </summary>
        Uniform = (int)WF_SPLINE_UNIFORM,
    }

    /// <summary>How a unit that has strayed gets back to its path.</summary>
    public enum FollowerCourse
    {
        /// <summary>The unit can head straight for the current waypoint, or it has arrived.</summary>
        Direct = (int)WF_COURSE_DIRECT,

        /// <summary>Waypoints were added that lead the unit back to the path.</summary>
        Detour = (int)WF_COURSE_DETOUR,

        /// <summary>No short way leads back, and the follower is unchanged. Replan.</summary>
        Lost = (int)WF_COURSE_LOST,
    }

    /// <summary>A point of a path.</summary>
    public struct PathPoint
    {
        internal wf_path_point Raw;

        internal PathPoint(in wf_path_point raw) : this() => Raw = raw;

        /// <summary>A point that is walked to.</summary>
        public PathPoint(WorldPoint position, int floor = 0) : this() =>
            (Position, Floor) = (position, floor);

        /// <summary>Where the body's centre is.</summary>
        public WorldPoint Position { readonly get => Raw.position; set => Raw.position = value; }

        /// <summary>The floor that it is on.</summary>
        public int Floor { readonly get => (int)Raw.floor; set => Raw.floor = Arguments.Unsigned(value); }

        /// <summary>How it gets there.</summary>
        public PathVia Via { readonly get => (PathVia)Raw.via; set => Raw.via = (uint)value; }

        /// <summary>With <see cref="PathVia.Link"/>, the link's <c>UserId</c>.</summary>
        public ulong LinkUserId { readonly get => Raw.link_user_id; set => Raw.link_user_id = value; }
    }

    /// <summary>A path as a whole.</summary>
    public readonly struct PathSummary
    {
        internal readonly wf_path_summary Raw;

        internal PathSummary(in wf_path_summary raw) => Raw = raw;

        /// <summary>The number of its points.</summary>
        public int PointCount => (int)Raw.point_count;

        /// <summary>Its length in world units. Links have none.</summary>
        public double Length => Raw.length;

        /// <summary>
        /// Its cost when it last met a map, or its length if it never has; infinite if it was blocked. A line costs its
        /// length within each cell, in cells, times that cell's cost, plus the cost of its slopes.
        /// </summary>
        public double Cost => Raw.cost;

        /// <summary>The profile that it was last made, smoothed or curved for.</summary>
        public int Profile => (int)Raw.profile;

        /// <summary>The radius that it was last smoothed or curved for.</summary>
        public float Radius => Raw.radius;

        /// <summary>Whether it may touch the corner of a wall, as it does where the profile cuts corners.</summary>
        public bool MayTouchCorners => Raw.may_touch_corners != 0;

        /// <summary>The number of links that it takes.</summary>
        public int LinkCount => (int)Raw.link_count;
    }

    /// <summary>
    /// The curve to put through a path's points. Set at most one way of sampling; with neither, each segment becomes 8
    /// lines.
    /// </summary>
    public struct CurveOptions
    {
        internal wf_curve_desc Raw;

        /// <summary>The kind of curve.</summary>
        public SplineKind Spline { readonly get => (SplineKind)Raw.spline; set => Raw.spline = (uint)value; }

        /// <summary>Each segment becomes this many lines.</summary>
        public int SamplesPerSegment
        {
            readonly get => (int)Raw.samples_per_segment;
            set => Raw.samples_per_segment = Arguments.Unsigned(value);
        }

        /// <summary>
        /// Samples lie at equal distances along the curve, in world units: the greatest that are no more than this.
        /// </summary>
        public float Spacing { readonly get => Raw.spacing; set => Raw.spacing = value; }

        internal readonly unsafe wf_curve_desc ToNative()
        {
            wf_curve_desc raw = Raw;
            raw.struct_size = (uint)sizeof(wf_curve_desc);
            return raw;
        }
    }

    /// <summary>Where a follower is and where it is heading.</summary>
    public readonly struct FollowerInfo
    {
        internal readonly wf_follower_info Raw;

        internal FollowerInfo(in wf_follower_info raw) => Raw = raw;

        /// <summary>The floor that it is on.</summary>
        public int Floor => (int)Raw.floor;

        /// <summary>Where it is.</summary>
        public WorldPoint Position => Raw.position;

        /// <summary>The point that it is heading for; its own position once it has arrived.</summary>
        public PathPoint Waypoint => new PathPoint(Raw.waypoint);

        /// <summary>The length of the rest of the path, in world units.</summary>
        public double DistanceLeft => Raw.distance_left;

        /// <summary>
        /// The place of the waypoint in the path that was set; 0 once it has arrived. A waypoint that the follower
        /// added has the place of the one that it leads to.
        /// </summary>
        public int WaypointIndex => (int)Raw.waypoint_index;

        /// <summary>The number of waypoints left, the current one included.</summary>
        public int WaypointCount => (int)Raw.waypoint_count;

        /// <summary>Whether no waypoint is left.</summary>
        public bool Arrived => Raw.arrived != 0;

        /// <summary>
        /// Whether it stands at a link, whose far end is the waypoint. <see cref="Follower.Advance"/> takes the link.
        /// </summary>
        public bool AtLink => Raw.at_link != 0;
    }
}
