#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public sealed unsafe partial class Map
    {
        /// <summary>
        /// The task grids, in order of user id, then tile size and marks; never of when they were added.
        /// </summary>
        public Listing<TaskGridId> TaskGrids => new(this, static (map, items, capacity, count) =>
            wf_map_get_task_grids(((Map)map).Handle, (wf_task_grid*)items, capacity, count));

        /// <summary>
        /// Adds a grid of tiles, <paramref name="tileSize"/> cells a side and all marked 0. It never changes a move or
        /// a cost.
        /// </summary>
        public TaskGridId AddTaskGrid(int tileSize = 1, ulong userId = 0)
        {
            var desc = new wf_task_grid_desc
            {
                struct_size = (uint)sizeof(wf_task_grid_desc),
                tile_size = Arguments.Unsigned(tileSize, nameof(tileSize)),
                user_id = userId,
            };
            wf_task_grid added;
            Ok(wf_map_add_task_grid(Handle, &desc, &added));
            return new TaskGridId(added);
        }

        /// <summary>Removes a task grid.</summary>
        public void RemoveTaskGrid(TaskGridId grid) => Ok(wf_map_remove_task_grid(Handle, grid.Handle));

        /// <summary>Reads facts about a task grid.</summary>
        public TaskGridInfo GetTaskGridInfo(TaskGridId grid)
        {
            var info = new wf_task_grid_info { struct_size = (uint)sizeof(wf_task_grid_info) };
            Ok(wf_map_get_task_grid_info(Handle, grid.Handle, &info));
            return new TaskGridInfo(info);
        }

        /// <summary>
        /// Takes the bits in <paramref name="clear"/> from every tile of a rectangle inside the grid, then gives it
        /// those in <paramref name="add"/>.
        /// </summary>
        public void MarkTiles(TaskGridId grid, CellRect tiles, byte add, byte clear = 0) =>
            Ok(wf_map_mark_tiles(Handle, grid.Handle, &tiles, add, clear));

        /// <summary>Sets the marks of a rectangle of tiles inside the grid.</summary>
        public void SetTiles(TaskGridId grid, CellRect tiles, ReadOnlySpan<byte> marks)
        {
            fixed (byte* items = &marks.Start())
            {
                Ok(wf_map_set_tiles(Handle, grid.Handle, &tiles, items, (nuint)marks.Length));
            }
        }

        /// <summary>Copies out the marks of a rectangle of tiles inside the grid.</summary>
        public void GetTiles(TaskGridId grid, CellRect tiles, Span<byte> marks)
        {
            fixed (byte* items = marks)
            {
                Ok(wf_map_get_tiles(Handle, grid.Handle, &tiles, items, (nuint)marks.Length));
            }
        }

        /// <summary>
        /// Whether a footprint can go at a tile: inside the grid, on one floor, and on tiles that suit it.
        /// </summary>
        public bool CanPlace(TaskGridId grid, in Footprint footprint, Cell tile)
        {
            using var pins = default(Pins);
            wf_footprint raw = pins.ToNative(footprint);
            uint fits;
            Ok(wf_map_can_place(Handle, grid.Handle, &raw, &tile, &fits));
            return fits != 0;
        }

        /// <summary>Says for each tile whether a footprint can go there.</summary>
        public void CanPlace(TaskGridId grid, in Footprint footprint, ReadOnlySpan<Cell> tiles, Span<bool> fits)
        {
            nuint count = Arguments.Room(fits.Length, tiles.Length, nameof(fits));
            using var pins = default(Pins);
            wf_footprint raw = pins.ToNative(footprint);
            using var answers = new Scratch<uint>(tiles.Length);
            fixed (Cell* input = &tiles.Start())
            fixed (uint* output = answers.Items)
            {
                Ok(wf_map_can_place_each(Handle, grid.Handle, &raw, input, count, output));
            }
            answers.CopyTo(fits);
        }

        /// <summary>
        /// The place nearest to a tile, and on its floor, where a footprint can go; null if there is none within
        /// <paramref name="maxDistance"/> tiles.
        /// </summary>
        public Cell? FindNearestPlace(TaskGridId grid, in Footprint footprint, Cell target, int? maxDistance = null)
        {
            using var pins = default(Pins);
            wf_footprint raw = pins.ToNative(footprint);
            uint limit = maxDistance is int distance ? Arguments.Unsigned(distance, nameof(maxDistance)) : uint.MaxValue;
            Cell place;
            uint found;
            Ok(wf_map_nearest_place(Handle, grid.Handle, &raw, &target, limit, &place, &found));
            return found != 0 ? place : null;
        }
    }
}
