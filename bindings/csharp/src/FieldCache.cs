#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>
    /// Lazy fields by map and key, under a memory budget. Every answer is that of a fresh field on the map as
    /// it is then.
    /// </summary>
    public sealed unsafe class FieldCache : NativeObject
    {
        /// <summary>
        /// Creates a cache whose fields may take <paramref name="budget"/> bytes; past that, the least recently used go
        /// first.
        /// </summary>
        public FieldCache(long budget)
        {
            wf_field_cache cache;
            Ok(wf_field_cache_create(Arguments.Unsigned(budget, nameof(budget)), &cache));
            Own(cache.id);
        }

        /// <summary>The handle, for raw calls. It is valid while this owner is.</summary>
        public wf_field_cache Handle => new wf_field_cache { id = Id };

        /// <summary>What the cache holds and has done.</summary>
        public FieldCacheInfo Info
        {
            get
            {
                var info = new wf_field_cache_info { struct_size = (uint)sizeof(wf_field_cache_info) };
                Ok(wf_field_cache_get_info(Handle, &info));
                return new FieldCacheInfo(info);
            }
        }

        /// <summary>Changes the budget, and drops fields until they are within it. Zero empties the cache.</summary>
        public void SetBudget(long budget) =>
            Ok(wf_field_cache_set_budget(Handle, Arguments.Unsigned(budget, nameof(budget))));

        /// <summary>
        /// Gives the advice for each position from the field of a key, which is made or updated as needed.
        /// </summary>
        public void Sample(
            Map map, in FieldKey key, ReadOnlySpan<WorldPoint> positions, Span<FlowSample> samples, int floor = 0)
        {
            nuint count = Arguments.Room(samples.Length, positions.Length, nameof(samples));
            using var pins = default(Pins);
            wf_field_key raw = pins.ToNative(key);
            fixed (WorldPoint* input = &positions.Start())
            fixed (FlowSample* output = samples)
            {
                int status = wf_field_cache_samples(
                    Handle, Map.Of(map), &raw, (uint)floor, input, count, (wf_flow_sample*)output);
                Ok(status, map);
            }
        }

        /// <summary>
        /// Gives the next cell after each of <paramref name="cells"/> on the field of a key. The spans must not
        /// overlap.
        /// </summary>
        public void GetNext(Map map, in FieldKey key, ReadOnlySpan<Cell> cells, Span<Cell> next)
        {
            nuint count = Arguments.RoomApart(next, cells, nameof(next));
            using var pins = default(Pins);
            wf_field_key raw = pins.ToNative(key);
            fixed (Cell* input = &cells.Start(), output = next)
            {
                Ok(wf_field_cache_next_cells(Handle, Map.Of(map), &raw, input, count, output), map);
            }
        }

        /// <summary><see cref="Sample"/> for points of a level.</summary>
        public void Sample3D(Map map, in FieldKey key, ReadOnlySpan<WorldPoint3> points, Span<FlowSample> samples)
        {
            nuint count = Arguments.Room(samples.Length, points.Length, nameof(samples));
            using var pins = default(Pins);
            wf_field_key raw = pins.ToNative(key);
            fixed (WorldPoint3* input = &points.Start())
            fixed (FlowSample* output = samples)
            {
                Ok(wf_field_cache_samples_3d(Handle, Map.Of(map), &raw, (wf_point3*)input, count, (wf_flow_sample*)output), map);
            }
        }

        private protected override int Destroy(ulong handle) => wf_field_cache_destroy(new wf_field_cache { id = handle });
    }
}
