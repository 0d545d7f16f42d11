#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public sealed unsafe partial class Map
    {
        /// <summary>What <see cref="GetStepCounts"/> gives for a cell from which no goal can be reached.</summary>
        public const int NoSteps = unchecked((int)WF_NO_STEPS);

        /// <summary>Says, without a search, whether a profile has any path from one cell to another.</summary>
        public bool IsReachable(Cell from, Cell to, int profile = 0)
        {
            uint reachable;
            Ok(wf_map_is_reachable(Handle, (uint)profile, &from, &to, &reachable));
            return reachable != 0;
        }

        /// <summary><see cref="IsReachable"/> for each of <paramref name="goals"/>.</summary>
        public void AreReachable(Cell from, ReadOnlySpan<Cell> goals, Span<bool> reachable, int profile = 0)
        {
            nuint count = Arguments.Room(reachable.Length, goals.Length, nameof(reachable));
            using var answers = new Scratch<uint>(goals.Length);
            fixed (Cell* input = &goals.Start())
            fixed (uint* output = answers.Items)
            {
                Ok(wf_map_are_reachable(Handle, (uint)profile, &from, input, count, output));
            }
            answers.CopyTo(reachable);
        }

        /// <summary>
        /// The number of the region that holds a cell, or 0 if it is blocked. An edit can change it. Links and one-way
        /// steps lead between regions without merging them: where a map has those, ask <see cref="IsReachable"/>.
        /// </summary>
        public int GetRegion(Cell cell, int profile = 0)
        {
            uint region;
            Ok(wf_map_cell_region(Handle, (uint)profile, &cell, &region));
            return (int)region;
        }

        /// <summary><see cref="GetRegion"/> for each cell of a rectangle inside the map.</summary>
        public void GetRegions(CellRect rect, Span<int> regions, int profile = 0)
        {
            fixed (int* items = regions)
            {
                Ok(wf_map_cell_regions(Handle, (uint)profile, &rect, (uint*)items, (nuint)regions.Length));
            }
        }

        /// <summary>
        /// Lists every cell that can be reached from <paramref name="from"/>, row by row. <paramref name="within"/>
        /// limits the cells that are listed, not the ways to them.
        /// </summary>
        public Span<Cell> FloodFill(Cell from, [NotNull] ref Cell[]? buffer, int profile = 0, CellRect? within = null)
        {
            CellRect rect = within.GetValueOrDefault();
            CellRect* limit = within.HasValue ? &rect : null;
            nuint count = 0;
            int status;
            do
            {
                fixed (Cell* items = buffer)
                {
                    status = wf_map_flood_fill(Handle, (uint)profile, &from, limit, items, Capacity(buffer), &count);
                }
            }
            while (Regrown(status, count, ref buffer));
            return buffer.AsSpan(0, (int)count);
        }

        /// <summary>
        /// Draws one of the cells of <see cref="FloodFill"/>; null if there is none. A seed gives the same cell on
        /// every platform.
        /// </summary>
        public Cell? RandomReachableCell(Cell from, ulong seed, int profile = 0, CellRect? within = null)
        {
            CellRect rect = within.GetValueOrDefault();
            CellRect* limit = within.HasValue ? &rect : null;
            Cell cell;
            uint found;
            Ok(wf_map_random_reachable_cell(Handle, (uint)profile, &from, limit, seed, &cell, &found));
            return found != 0 ? cell : null;
        }

        /// <summary>
        /// Fills <paramref name="cells"/> with independent draws, which may repeat. If it draws none, it gives false.
        /// </summary>
        public bool RandomReachableCells(Cell from, ulong seed, Span<Cell> cells, int profile = 0, CellRect? within = null)
        {
            CellRect rect = within.GetValueOrDefault();
            CellRect* limit = within.HasValue ? &rect : null;
            nuint count = (nuint)cells.Length;
            uint found;
            fixed (Cell* items = cells)
            {
                Ok(wf_map_random_reachable_cells(Handle, (uint)profile, &from, limit, seed, count, items, &found));
            }
            return found != 0;
        }

        /// <summary>
        /// The open cell of a floor that is nearest to a cell, which may be off the map; null if there is none. With
        /// <paramref name="reachableFrom"/>, only cells that can be reached from there count.
        /// </summary>
        public Cell? FindNearestOpenCell(Cell target, int profile = 0, int floor = 0, Cell? reachableFrom = null)
        {
            Cell start = reachableFrom.GetValueOrDefault(), cell;
            Cell* from = reachableFrom.HasValue ? &start : null;
            uint found;
            Ok(wf_map_nearest_open_cell(Handle, (uint)profile, (uint)floor, &target, from, &cell, &found));
            return found != 0 ? cell : null;
        }

        /// <summary>
        /// The open cell of a floor that brings the body's centre nearest to a world position; null if there is none.
        /// With <paramref name="reachableFrom"/>, only cells that can be reached from there count.
        /// </summary>
        public Cell? FindNearestOpenCell(WorldPoint target, int profile = 0, int floor = 0, Cell? reachableFrom = null)
        {
            Cell start = reachableFrom.GetValueOrDefault(), cell;
            Cell* from = reachableFrom.HasValue ? &start : null;
            uint found;
            Ok(wf_map_nearest_open_cell_to_point(Handle, (uint)profile, (uint)floor, &target, from, &cell, &found));
            return found != 0 ? cell : null;
        }

        /// <summary>
        /// Writes for each cell of the map the fewest steps to any of <paramref name="goals"/>, or
        /// <see cref="NoSteps"/>. A step crosses a side or takes a link; costs and diagonals play no part.
        /// </summary>
        public void GetStepCounts(ReadOnlySpan<Cell> goals, Span<int> counts, int profile = 0)
        {
            nuint goalCount = (nuint)goals.Length, capacity = (nuint)counts.Length;
            fixed (Cell* input = &goals.Start())
            fixed (int* output = counts)
            {
                Ok(wf_map_step_counts(Handle, (uint)profile, input, goalCount, (uint*)output, capacity));
            }
        }
    }
}
