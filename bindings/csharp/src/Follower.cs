#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>One unit's place on a path, and the rest of that path. Distances are in world units.</summary>
    public sealed unsafe class Follower : NativeObject
    {
        /// <summary>Creates a follower with no path, which counts as having arrived.</summary>
        public Follower()
        {
            wf_follower follower;
            Ok(wf_follower_create(&follower));
            Own(follower.id);
        }

        /// <summary>The handle, for raw calls. It is valid while this owner is.</summary>
        public wf_follower Handle => new wf_follower { id = Id };

        /// <summary>Where the follower is and where it is heading.</summary>
        public FollowerInfo Info
        {
            get
            {
                wf_follower_info info = BlankInfo;
                Ok(wf_follower_get_info(Handle, &info));
                return new FollowerInfo(info);
            }
        }

        /// <summary>The current waypoint and all after it.</summary>
        public Listing<PathPoint> Waypoints => new(this, static (follower, items, capacity, count) =>
            wf_follower_get_waypoints(((Follower)follower).Handle, (wf_path_point*)items, capacity, count));

        private static wf_follower_info BlankInfo => new() { struct_size = (uint)sizeof(wf_follower_info) };

        /// <summary>
        /// Moves each follower by its own distance, and gives their new positions. If one is bad, none moves.
        /// </summary>
        public static void MoveEach(
            ReadOnlySpan<Follower> followers, ReadOnlySpan<float> distances, Span<WorldPoint> positions)
        {
            WayfieldLibrary.EnsureLoaded();
            nuint count = Arguments.SameLength(distances.Length, followers.Length, nameof(distances));
            Arguments.Room(positions.Length, followers.Length, nameof(positions));
            using Scratch<wf_follower> handles = HandlesOf(followers);
            fixed (wf_follower* movers = handles.Items)
            fixed (float* input = &distances.Start())
            fixed (WorldPoint* output = positions)
            {
                WayfieldException.ThrowIfFailed(wf_follower_move_each(movers, input, count, output));
            }
            // Reading the span after the call keeps every owner in it alive.
            GC.KeepAlive(followers.IsEmpty ? null : followers.At(0));
        }

        /// <summary>Gives where each follower is on the ground of a level.</summary>
        public static void GetPositions3D(ReadOnlySpan<Follower> followers, Map map, Span<WorldPoint3> positions)
        {
            nuint count = Arguments.Room(positions.Length, followers.Length, nameof(positions));
            wf_map level = Map.Of(map);
            using Scratch<wf_follower> handles = HandlesOf(followers);
            fixed (wf_follower* input = handles.Items)
            fixed (WorldPoint3* output = positions)
            {
                map.Ok(wf_follower_positions_3d(input, level, count, (wf_point3*)output));
            }
            GC.KeepAlive(followers.IsEmpty ? null : followers.At(0));
        }

        /// <summary>Where it is on the ground of a level.</summary>
        public WorldPoint3 GetPosition3D(Map map)
        {
            wf_follower follower = Handle;
            wf_point3 position;
            Ok(wf_follower_positions_3d(&follower, Map.Of(map), 1, &position), map);
            return new WorldPoint3(position);
        }

        /// <summary>Copies a path, with its radius and filter, and stands on its first point.</summary>
        public void SetPath(WorldPath path) => Ok(wf_follower_set_path(Handle, WorldPath.Of(path)), path);

        /// <summary>
        /// Has <see cref="Reacquire"/>, <c>Replan</c> and <see cref="Refine"/> count a layer in place of the
        /// path's, or with null none, until the next <see cref="SetPath"/>. Keep the layer alive meanwhile.
        /// </summary>
        public void SetInfluence(InfluenceLayer? influence, double scale = 1) =>
            Ok(wf_follower_set_influence(Handle, influence?.Handle ?? default, scale), influence);

        /// <summary>Moves to the current waypoint, by whatever way leads there, and heads for the next.</summary>
        public void Advance() => Ok(wf_follower_advance(Handle));

        /// <summary>
        /// Moves along the path. It stops at the end, at a link, and where a coarse route has not been refined.
        /// </summary>
        public FollowerInfo Move(float distance)
        {
            wf_follower_info info = BlankInfo;
            Ok(wf_follower_move(Handle, distance, &info));
            return new FollowerInfo(info);
        }

        /// <summary>Where <see cref="Move"/> would leave the follower.</summary>
        public WorldPoint LookAhead(float distance)
        {
            WorldPoint position;
            Ok(wf_follower_look_ahead(Handle, distance, &position));
            return position;
        }

        /// <summary>
        /// Moves the follower to where its unit really is, and picks the waypoint to head for. If that is out of sight,
        /// a small search with <paramref name="query"/> finds a way back.
        /// </summary>
        public FollowerCourse Reacquire(Query query, Map map, WorldPoint position, int floor = 0)
        {
            uint course;
            Ok(wf_follower_reacquire(Handle, Query.Of(query), Map.Of(map), (uint)floor, &position, &course), query, map);
            return (FollowerCourse)course;
        }

        /// <summary><see cref="Reacquire"/> for a unit at a point of a level. With no ground near, it is lost.</summary>
        public FollowerCourse Reacquire3D(Query query, Map map, WorldPoint3 position)
        {
            uint course;
            Ok(wf_follower_reacquire_3d(Handle, Query.Of(query), Map.Of(map), &position.Raw, &course), query, map);
            return (FollowerCourse)course;
        }

        /// <summary>
        /// Whether an edit has broken the rest of the path. It costs next to nothing while the map stays the same.
        /// </summary>
        public bool IsBroken(Map map) => IsBroken(map, out _);

        /// <summary>
        /// Whether an edit has broken the rest of the path, and how many waypoints ahead can still be reached.
        /// </summary>
        public bool IsBroken(Map map, out int goodCount)
        {
            uint broken;
            nuint good;
            Ok(wf_follower_check(Handle, Map.Of(map), &good, &broken), map);
            goodCount = (int)good;
            return broken != 0;
        }

        /// <summary>
        /// Searches from a position to the end of the path, and follows the smoothed result. Unless the outcome is
        /// <see cref="PathOutcome.Found"/>, the follower is unchanged.
        /// </summary>
        public PathInfo Replan(Query query, Map map, WorldPoint position, int floor = 0, PathMode mode = PathMode.Fast)
        {
            wf_path_info info = Query.BlankInfo;
            int status = wf_follower_replan(Handle, Query.Of(query), Map.Of(map), (uint)mode, (uint)floor, &position, &info);
            Ok(status, query, map);
            return new PathInfo(info);
        }

        /// <summary>
        /// Searches as a request asks, and follows the smoothed result under its radius and filter. If the search gives
        /// no path, the follower is unchanged.
        /// </summary>
        public PathInfo Replan(Query query, Map map, in SmoothRequest request)
        {
            using var pins = default(Pins);
            wf_smooth_request raw = pins.ToNative(request);
            wf_path_info info = Query.BlankInfo;
            Ok(wf_follower_replan_with(Handle, Query.Of(query), Map.Of(map), &raw, &info), query, map);
            return new PathInfo(info);
        }

        /// <summary>
        /// Works out a coarse route for at least <paramref name="distance"/> ahead. It gives false if an edit has
        /// broken the route: replan.
        /// </summary>
        public bool Refine(Query query, Map map, float distance)
        {
            uint refined;
            Ok(wf_follower_refine(Handle, Query.Of(query), Map.Of(map), distance, &refined), query, map);
            return refined != 0;
        }

        private protected override int Destroy(ulong handle) => wf_follower_destroy(new wf_follower { id = handle });

        private static Scratch<wf_follower> HandlesOf(ReadOnlySpan<Follower> followers)
        {
            var handles = new Scratch<wf_follower>(followers.Length);
            for (int index = 0; index < followers.Length; index++)
            {
                handles.Items[index] = Arguments.NotNull(followers.At(index), nameof(followers)).Handle;
            }
            return handles;
        }
    }
}
