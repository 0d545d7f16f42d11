#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>
    /// A list of world points to smooth, curve and follow. It holds no map. Use it again and again: once warm it
    /// allocates nothing.
    /// </summary>
    public sealed unsafe class WorldPath : NativeObject
    {
        /// <summary>Creates a path of no points.</summary>
        public WorldPath()
        {
            wf_path path;
            Ok(wf_path_create(&path));
            Own(path.id);
        }

        /// <summary>The handle, for raw calls. It is valid while this owner is.</summary>
        public wf_path Handle => new wf_path { id = Id };

        /// <summary>The path as a whole.</summary>
        public PathSummary Summary
        {
            get
            {
                var summary = new wf_path_summary { struct_size = (uint)sizeof(wf_path_summary) };
                Ok(wf_path_get_summary(Handle, &summary));
                return new PathSummary(summary);
            }
        }

        /// <summary>The path's points.</summary>
        public Listing<PathPoint> Points => new(this, static (path, items, capacity, count) =>
            wf_path_get_points(((WorldPath)path).Handle, (wf_path_point*)items, capacity, count));

        /// <summary>Just the positions of the path's points.</summary>
        public Listing<WorldPoint> Positions => new(this, static (path, items, capacity, count) =>
            wf_path_get_positions(((WorldPath)path).Handle, (WorldPoint*)items, capacity, count));

        /// <summary>Makes the path a walk through any positions on one floor, for profile 0.</summary>
        public void SetPositions(ReadOnlySpan<WorldPoint> positions, int floor = 0)
        {
            fixed (WorldPoint* items = &positions.Start())
            {
                Ok(wf_path_set_positions(Handle, Arguments.Unsigned(floor, nameof(floor)), items, (nuint)positions.Length));
            }
        }

        /// <summary>
        /// Makes the path go through any points, for profile 0. It cannot walk from one floor to another.
        /// </summary>
        public void SetPoints(ReadOnlySpan<PathPoint> points)
        {
            fixed (PathPoint* items = &points.Start())
            {
                Ok(wf_path_set_points(Handle, (wf_path_point*)items, (nuint)points.Length));
            }
        }

        /// <summary>
        /// Makes the path the turning points of a query's last result, which was found on <paramref name="map"/> for
        /// <paramref name="profile"/>. It begins exactly at any <paramref name="start"/>, and ends at any
        /// <paramref name="goal"/>. A result from a graph or mesh needs no map.
        /// </summary>
        public void SetFromQuery(Query query, Map? map, int profile = 0, WorldPoint? start = null, WorldPoint? goal = null)
        {
            WorldPoint first = start.GetValueOrDefault(), last = goal.GetValueOrDefault();
            WorldPoint* from = start.HasValue ? &first : null, to = goal.HasValue ? &last : null;
            wf_map ground = map?.Handle ?? default;
            Ok(wf_path_set_from_query(Handle, Query.Of(query), ground, (uint)profile, from, to), query, map);
        }

        /// <summary>
        /// Makes the path the coarse route between two world positions, for <see cref="Follower.Refine"/> to work out,
        /// and says whether there is one.
        /// </summary>
        public bool FindCoarse(Map map, in SmoothRequest request)
        {
            using var pins = default(Pins);
            wf_smooth_request raw = pins.ToNative(request);
            uint found;
            Ok(wf_path_find_coarse(Handle, Map.Of(map), &raw, &found), map);
            return found != 0;
        }

        /// <summary>
        /// Has <see cref="Check"/>, <see cref="Smooth"/> and <see cref="Curve"/> count a layer as it is then, or with null
        /// none, until the path is given other points. A path that is made from a search has that search's. Either way,
        /// keep the layer alive: once it is disposed or finalised it adds nothing.
        /// </summary>
        public void SetInfluence(InfluenceLayer? influence, double scale = 1) =>
            Ok(wf_path_set_influence(Handle, influence?.Handle ?? default, scale), influence);

        /// <summary>
        /// Checks and prices the path on the map as it is now. It gives the number of points that can be followed from
        /// the first, and the cost, which is infinite unless that is all of them.
        /// </summary>
        public (int GoodCount, double Cost) Check(Map map, int profile = 0)
        {
            nuint good;
            double cost;
            Ok(wf_path_check(Handle, Map.Of(map), (uint)profile, &good, &cost), map);
            return ((int)good, cost);
        }

        /// <summary>
        /// Pulls the path taut. Its ends and links stay where they are, and it never becomes costlier. Each new line
        /// keeps <paramref name="radius"/> from walls: in world units, up to half the width of the profile's body.
        /// </summary>
        public void Smooth(Map map, float radius = 0, int profile = 0) =>
            Ok(wf_path_smooth(Handle, Map.Of(map), (uint)profile, radius), map);

        /// <summary>
        /// Replaces the path by samples of a spline through its points, tightened wherever it would come within
        /// <paramref name="radius"/> of a wall or stray onto costlier ground.
        /// </summary>
        public void Curve(Map map, float radius = 0, in CurveOptions options = default, int profile = 0)
        {
            using var pins = default(Pins);
            wf_curve_desc curve = pins.ToNative(options);
            Ok(wf_path_curve(Handle, Map.Of(map), (uint)profile, radius, &curve), map);
        }

        /// <summary><see cref="Curve"/> with no map, and so with no regard for walls.</summary>
        public void CurveFreely(in CurveOptions options = default)
        {
            using var pins = default(Pins);
            wf_curve_desc curve = pins.ToNative(options);
            Ok(wf_path_curve_freely(Handle, &curve));
        }

        /// <summary>Lists each of the path's points on the ground of a level.</summary>
        public Span<WorldPoint3> GetPositions3D(Map map, [NotNull] ref WorldPoint3[]? buffer) => List3D(map, false, ref buffer);

        /// <summary>
        /// Lists the path as a line that lies on the ground of a level: its points, and more wherever the slope changes.
        /// Links stay straight.
        /// </summary>
        public Span<WorldPoint3> Drape(Map map, [NotNull] ref WorldPoint3[]? buffer) => List3D(map, true, ref buffer);

        internal static wf_path Of(WorldPath path) => Arguments.NotNull(path, nameof(path)).Handle;

        private protected override int Destroy(ulong handle) => wf_path_destroy(new wf_path { id = handle });

        private Span<WorldPoint3> List3D(Map map, bool drapes, [NotNull] ref WorldPoint3[]? buffer)
        {
            nuint count = 0;
            int status;
            do
            {
                fixed (WorldPoint3* items = buffer)
                {
                    status = drapes
                        ? wf_path_drape(Handle, Map.Of(map), (wf_point3*)items, Capacity(buffer), &count)
                        : wf_path_positions_3d(Handle, Map.Of(map), (wf_point3*)items, Capacity(buffer), &count);
                }
            }
            while (Regrown(status, count, ref buffer));
            GC.KeepAlive(map);
            return buffer.AsSpan(0, (int)count);
        }
    }
}
