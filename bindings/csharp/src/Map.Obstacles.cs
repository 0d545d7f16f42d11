#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public sealed unsafe partial class Map
    {
        /// <summary>
        /// The obstacles, in order of user id and then of all else that they hold; never of when they were added.
        /// </summary>
        public Listing<ObstacleId> Obstacles => new(this, static (map, items, capacity, count) =>
            wf_map_get_obstacles(((Map)map).Handle, (wf_obstacle*)items, capacity, count));

        /// <summary>
        /// Adds an obstacle, which may lie partly or wholly off its floor. It never changes the terrain under it.
        /// </summary>
        public ObstacleId AddObstacle(in Shape shape, in ObstacleOptions options = default)
        {
            using var pins = default(Pins);
            wf_obstacle_desc desc = pins.ToNative(options);
            wf_obstacle added;
            wf_shape raw = pins.ToNative(shape);
            Ok(wf_map_add_obstacle(Handle, &raw, &desc, &added));
            return new ObstacleId(added);
        }

        /// <summary>Replaces an obstacle's shape, cost and all else. Its id stays the same.</summary>
        public void SetObstacle(ObstacleId id, in Shape shape, in ObstacleOptions options = default)
        {
            using var pins = default(Pins);
            wf_obstacle_desc desc = pins.ToNative(options);
            wf_shape raw = pins.ToNative(shape);
            Ok(wf_map_set_obstacle(Handle, id.Handle, &raw, &desc));
        }

        /// <summary>
        /// Gives an obstacle a new pose. It may be called every frame: only cells that it leaves or reaches need
        /// repair.
        /// </summary>
        public void MoveObstacle(ObstacleId id, ShapePose pose) => Ok(wf_map_move_obstacle(Handle, id.Handle, &pose.Raw));

        /// <summary>Moves obstacles to as many poses at once, all or none.</summary>
        public void MoveObstacles(ReadOnlySpan<ObstacleId> ids, ReadOnlySpan<ShapePose> poses)
        {
            nuint count = Arguments.SameLength(poses.Length, ids.Length, nameof(poses));
            fixed (ObstacleId* obstacles = &ids.Start())
            fixed (ShapePose* places = &poses.Start())
            {
                Ok(wf_map_move_obstacles(Handle, (wf_obstacle*)obstacles, (wf_pose*)places, count));
            }
        }

        /// <summary>Removes an obstacle, leaving its cells as they would be had it never been added.</summary>
        public void RemoveObstacle(ObstacleId id) => Ok(wf_map_remove_obstacle(Handle, id.Handle));

        /// <summary>Reads an obstacle at its present pose. A polygon's points are copied into a new array.</summary>
        public (Shape Shape, ObstacleOptions Options) GetObstacle(ObstacleId id)
        {
            var shape = new wf_shape { struct_size = (uint)sizeof(wf_shape) };
            var desc = new wf_obstacle_desc { struct_size = (uint)sizeof(wf_obstacle_desc) };
            Ok(wf_map_get_obstacle(Handle, id.Handle, &shape, &desc));
            WorldPoint[]? points = null;
            nuint count = 0;
            int status;
            do
            {
                fixed (WorldPoint* items = points)
                {
                    status = wf_map_get_obstacle_points(Handle, id.Handle, items, Capacity(points), &count);
                }
            }
            while (Regrown(status, count, ref points));
            return (new Shape(shape) { Points = points.AsMemory(0, (int)count) }, new ObstacleOptions(desc));
        }

        /// <summary>
        /// Gives one terrain to every cell that a shape covers. Unlike an obstacle, it cannot be taken off.
        /// </summary>
        public void PaintTerrain(in Shape shape, byte terrain)
        {
            using var pins = default(Pins);
            wf_shape raw = pins.ToNative(shape);
            Ok(wf_map_paint_terrain(Handle, &raw, terrain));
        }

        /// <summary>
        /// Takes the tags in <paramref name="clear"/> from every cell that a shape covers, then gives it those in
        /// <paramref name="add"/>.
        /// </summary>
        public void PaintTags(in Shape shape, uint add, uint clear = 0)
        {
            using var pins = default(Pins);
            wf_shape raw = pins.ToNative(shape);
            Ok(wf_map_paint_tags(Handle, &raw, add, clear));
        }

        /// <summary>Lists the cells that a shape covers, row by row.</summary>
        public Span<Cell> GetShapeCells(in Shape shape, [NotNull] ref Cell[]? buffer)
        {
            using var pins = default(Pins);
            wf_shape raw = pins.ToNative(shape);
            nuint count = 0;
            int status;
            do
            {
                fixed (Cell* items = buffer)
                {
                    status = wf_map_shape_cells(Handle, &raw, items, Capacity(buffer), &count);
                }
            }
            while (Regrown(status, count, ref buffer));
            return buffer.AsSpan(0, (int)count);
        }
    }
}
