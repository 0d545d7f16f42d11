#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public sealed unsafe partial class Map
    {
        /// <summary>Reads a floor's layout as it was given. Floor 0 is the map itself.</summary>
        public MapLayout GetLayout(int floor = 0)
        {
            var layout = new wf_layout { struct_size = (uint)sizeof(wf_layout) };
            Ok(wf_map_get_layout(Handle, (uint)floor, &layout));
            return new MapLayout(layout);
        }

        /// <summary>
        /// Moves or rescales a floor. Cells keep what they hold, and obstacles stay where they are in the world.
        /// </summary>
        public void SetLayout(in MapLayout layout, int floor = 0)
        {
            using var pins = default(Pins);
            wf_layout raw = pins.ToNative(layout);
            Ok(wf_map_set_layout(Handle, (uint)floor, &raw));
        }

        /// <summary>
        /// Moves a map without floors over the world by whole cells, leaving all that it holds where it is in the
        /// world. Cells that come in get <paramref name="terrain"/>. What goes out is forgotten, except for obstacles.
        /// </summary>
        public void Scroll(int columns, int rows, byte terrain = 1) => Ok(wf_map_scroll(Handle, columns, rows, terrain));

        /// <summary>
        /// Grows, shrinks or moves the map's bounds. A cell that stays keeps its coordinates and all that it holds, and
        /// those that come in get <paramref name="terrain"/>. For a level these are its columns, in whole tiles.
        /// </summary>
        public void Resize(CellRect bounds, byte terrain = 1) => Ok(wf_map_resize(Handle, &bounds, terrain));

        /// <summary>
        /// Makes a rectangle of the map a floor, with <paramref name="layout"/> placing its first cell, and gives its
        /// number. Nothing walks across a floor's outline: join floors with links.
        /// </summary>
        public int AddFloor(CellRect rect, in MapLayout layout = default)
        {
            using var pins = default(Pins);
            wf_layout raw = pins.ToNative(layout);
            uint floor;
            Ok(wf_map_add_floor(Handle, &rect, &raw, &floor));
            return (int)floor;
        }

        /// <summary>Reads a floor's rectangle. Floor 0 has the whole map's.</summary>
        public CellRect GetFloorBounds(int floor)
        {
            CellRect bounds;
            Ok(wf_map_get_floor_bounds(Handle, (uint)floor, &bounds));
            return bounds;
        }

        /// <summary>Reads the number of the floor that holds a cell.</summary>
        public int GetFloorAt(Cell cell)
        {
            uint floor;
            Ok(wf_map_get_floor_at(Handle, &cell, &floor));
            return (int)floor;
        }

        /// <summary>Finds the cell of a floor under a world position. It may be off the floor or the map.</summary>
        public Cell WorldToCell(WorldPoint point, int floor = 0)
        {
            Cell cell;
            Ok(wf_map_world_to_cell(Handle, (uint)floor, &point, &cell));
            return cell;
        }

        /// <summary>Finds the cell of a floor under each world position.</summary>
        public void WorldToCells(ReadOnlySpan<WorldPoint> points, Span<Cell> cells, int floor = 0)
        {
            nuint count = Arguments.Room(cells.Length, points.Length, nameof(cells));
            fixed (WorldPoint* input = &points.Start())
            fixed (Cell* output = cells)
            {
                Ok(wf_map_world_to_cells(Handle, (uint)floor, input, count, output));
            }
        }

        /// <summary>
        /// Finds the world position of the centre of a cell of the map, by the layout of the cell's floor.
        /// </summary>
        public WorldPoint CellToWorld(Cell cell)
        {
            WorldPoint point;
            Ok(wf_map_cell_to_world(Handle, &cell, &point));
            return point;
        }

        /// <summary>Finds the world position of the centre of each cell.</summary>
        public void CellsToWorld(ReadOnlySpan<Cell> cells, Span<WorldPoint> points)
        {
            nuint count = Arguments.Room(points.Length, cells.Length, nameof(points));
            fixed (Cell* input = &cells.Start())
            fixed (WorldPoint* output = points)
            {
                Ok(wf_map_cells_to_world(Handle, input, count, output));
            }
        }
    }
}
