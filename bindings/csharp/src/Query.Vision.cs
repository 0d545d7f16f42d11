#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public sealed unsafe partial class Query
    {
        /// <summary>The cells of the last <see cref="FindView"/>, row by row.</summary>
        public Listing<Cell> View => new(this, static (query, items, capacity, count) =>
            wf_query_view(((Query)query).Handle, (Cell*)items, capacity, count));

        /// <summary>
        /// Finds a field of view, with the walls that stop it, and gives its number of cells. The query keeps its last
        /// path or range.
        /// </summary>
        public int FindView(Map map, in Viewer viewer, in SightOptions sight = default)
        {
            using var pins = default(Pins);
            wf_sight_desc rawSight = pins.ToNative(sight);
            wf_viewer rawViewer = pins.ToNative(viewer);
            uint count;
            Ok(wf_find_view(Handle, Map.Of(map), &rawSight, &rawViewer, &count), map);
            return (int)count;
        }

        /// <summary>
        /// Lists those of <see cref="Range"/> from which a target is in reach and in the field of view. The buffer is
        /// replaced only if it is null or short.
        /// </summary>
        public Span<RangeCell> GetAttackCells(
            Map map, in Attack attack, [NotNull] ref RangeCell[]? buffer, in SightOptions sight = default)
        {
            using var pins = default(Pins);
            wf_sight_desc rawSight = pins.ToNative(sight);
            wf_attack rawAttack = pins.ToNative(attack);
            nuint count = 0;
            int status;
            do
            {
                fixed (RangeCell* items = buffer)
                {
                    status = wf_query_attack_cells(
                        Handle, Map.Of(map), &rawSight, &rawAttack, (wf_range_cell*)items, Capacity(buffer), &count);
                }
                GC.KeepAlive(map);
            }
            while (Regrown(status, count, ref buffer));
            return buffer.AsSpan(0, (int)count);
        }
    }
}
