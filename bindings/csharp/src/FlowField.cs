#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>
    /// The cheapest route from every cell to some goals, for any number of units to follow. It shows the map as it was
    /// until <see cref="Update"/>, and may outlive it.
    /// </summary>
    public sealed unsafe class FlowField : NativeObject
    {
        /// <summary>Creates the field that leads to one cell.</summary>
        public FlowField(Map map, Cell goal, int profile = 0)
            : this(map, new FieldOptions(new[] { goal }) { Profile = profile })
        {
        }

        /// <summary>Creates a field.</summary>
        public FlowField(Map map, in FieldOptions options)
        {
            using var pins = default(Pins);
            wf_field_desc desc = pins.ToNative(options);
            wf_field field;
            Ok(wf_field_create(Map.Of(map), &desc, &field), map);
            Own(field.id);
        }

        internal FlowField(wf_field field) => Own(field.id);

        /// <summary>The handle, for raw calls. It is valid while this owner is.</summary>
        public wf_field Handle => new wf_field { id = Id };

        /// <summary>What the field covers and shows.</summary>
        public FlowFieldInfo Info
        {
            get
            {
                var info = new wf_field_info { struct_size = (uint)sizeof(wf_field_info) };
                Ok(wf_field_get_info(Handle, &info));
                return new FlowFieldInfo(info);
            }
        }

        /// <summary>The native memory that the field holds, apart from its version of the map.</summary>
        public long BytesInUse
        {
            get
            {
                ulong bytes;
                Ok(wf_field_bytes_in_use(Handle, &bytes));
                return (long)bytes;
            }
        }

        /// <summary>Creates a field on the <see cref="WorkerPool"/>, for the map as it is now.</summary>
        public static Task<FlowField> CreateAsync(
            Map map, in FieldOptions options, int priority = 0, CancellationToken cancellationToken = default)
        {
            var job = new FieldJob(map, options);
            return WorkerPool.RunOnce(job, job.Take, priority, cancellationToken);
        }

        /// <summary>Whether the field's map has been edited since the field was made or updated.</summary>
        public bool IsStale(Map map)
        {
            uint stale;
            Ok(wf_field_is_stale(Handle, Map.Of(map), &stale), map);
            return stale != 0;
        }

        /// <summary>
        /// Catches up with the field's map, repairing only what the edits reached. It may be called every frame.
        /// </summary>
        public void Update(Map map) => Ok(wf_field_update(Handle, Map.Of(map)), map);

        /// <summary>
        /// Catches up with the field's map, and takes the extra costs that a layer gives now; null takes them away.
        /// </summary>
        public void SetInfluence(Map map, InfluenceLayer? influence, double scale = 1) =>
            Ok(wf_field_set_influence(Handle, Map.Of(map), influence?.Handle ?? default, scale), map, influence);

        /// <summary>The exact cost from a cell of the map to a goal; infinity if there is no route.</summary>
        public double GetCost(Cell cell)
        {
            double cost;
            Ok(wf_field_cost(Handle, &cell, &cost));
            return cost;
        }

        /// <summary>
        /// Copies out the cost of each cell of the field's bounds, or of a rectangle inside them, which is the layout
        /// of an R32F texture.
        /// </summary>
        public void GetCosts(Span<float> costs, CellRect? within = null)
        {
            CellRect rect = within.GetValueOrDefault();
            fixed (float* items = costs)
            {
                Ok(within.HasValue
                    ? wf_field_costs_in(Handle, &rect, items, (nuint)costs.Length)
                    : wf_field_costs(Handle, items, (nuint)costs.Length));
            }
        }

        /// <summary>
        /// Copies out the world direction from each cell of the field's bounds, or of a rectangle inside them, which is
        /// the layout of an RG32F texture. Each has length 1, or is zero.
        /// </summary>
        public void GetDirections(Span<WorldPoint> directions, CellRect? within = null)
        {
            CellRect rect = within.GetValueOrDefault();
            fixed (WorldPoint* items = directions)
            {
                Ok(within.HasValue
                    ? wf_field_directions_in(Handle, &rect, items, (nuint)directions.Length)
                    : wf_field_directions(Handle, items, (nuint)directions.Length));
            }
        }

        /// <summary>
        /// The next cell of a cheapest route: a neighbour, or the far end of a link. Where the route ends, and where
        /// there is none, it is the cell itself.
        /// </summary>
        public Cell GetNext(Cell cell)
        {
            Cell next;
            Ok(wf_field_next(Handle, &cell, &next));
            return next;
        }

        /// <summary>Gives the next cell after each of <paramref name="cells"/>. The spans must not overlap.</summary>
        public void GetNext(ReadOnlySpan<Cell> cells, Span<Cell> next)
        {
            nuint count = Arguments.RoomApart(next, cells, nameof(next));
            fixed (Cell* input = &cells.Start(), output = next)
            {
                Ok(wf_field_next_cells(Handle, input, count, output));
            }
        }

        /// <summary>
        /// The advice for a unit whose body has its centre at a world position. It never leads into a wall.
        /// </summary>
        public FlowSample Sample(WorldPoint position, int floor = 0)
        {
            wf_flow_sample sample;
            Ok(wf_field_sample(Handle, (uint)floor, &position, &sample));
            return new FlowSample(sample);
        }

        /// <summary>Gives the advice for each position, far quicker than a call for each.</summary>
        public void Sample(ReadOnlySpan<WorldPoint> positions, Span<FlowSample> samples, int floor = 0)
        {
            nuint count = Arguments.Room(samples.Length, positions.Length, nameof(samples));
            fixed (WorldPoint* input = &positions.Start())
            fixed (FlowSample* output = samples)
            {
                Ok(wf_field_samples(Handle, (uint)floor, input, count, (wf_flow_sample*)output));
            }
        }

        /// <summary>The advice for a unit at a point of a level. Its direction is on the ground plane.</summary>
        public FlowSample Sample3D(WorldPoint3 point)
        {
            wf_flow_sample sample;
            Ok(wf_field_samples_3d(Handle, &point.Raw, 1, &sample));
            return new FlowSample(sample);
        }

        /// <summary>Gives the advice for each point of a level.</summary>
        public void Sample3D(ReadOnlySpan<WorldPoint3> points, Span<FlowSample> samples)
        {
            nuint count = Arguments.Room(samples.Length, points.Length, nameof(samples));
            fixed (WorldPoint3* input = &points.Start())
            fixed (FlowSample* output = samples)
            {
                Ok(wf_field_samples_3d(Handle, (wf_point3*)input, count, (wf_flow_sample*)output));
            }
        }

        private protected override int Destroy(ulong handle) => wf_field_destroy(new wf_field { id = handle });
    }
}
