#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>
    /// Work that is done a slice at a time, by <see cref="Advance"/> or by the <see cref="WorkerPool"/>. Its result is
    /// that of the ordinary call on the map as it was when the job began. Threads may share a job, and disposing of it
    /// cancels it.
    /// </summary>
    public abstract unsafe class SlicedJob : NativeObject
    {
        private protected SlicedJob()
        {
        }

        /// <summary>The handle, for raw calls. It is valid while this owner is.</summary>
        public wf_job Handle => new wf_job { id = Id };

        /// <summary>How far the job has come. It does not wait for a slice that is under way.</summary>
        public JobInfo Info
        {
            get
            {
                wf_job_info info = BlankInfo;
                Ok(wf_job_get_info(Handle, &info));
                return new JobInfo(info);
            }
        }

        private static wf_job_info BlankInfo => new wf_job_info { struct_size = (uint)sizeof(wf_job_info) };

        /// <summary>
        /// Works on this thread until the job ends or <paramref name="budget"/> units are spent. One unit is about the
        /// work of expanding a cell in A*.
        /// </summary>
        public JobInfo Advance(int budget) => Spend(Arguments.Unsigned(budget, nameof(budget)));

        /// <summary>Finishes the job now on this thread, even if it has been given to the pool.</summary>
        public JobInfo Finish() => Spend(WF_WORK_UNLIMITED);

        /// <summary>Ends a running job, after any slice that is under way. One that has ended stays as it is.</summary>
        public void Cancel() => Ok(wf_job_cancel(Handle));

        /// <summary>
        /// Gives the job to the <see cref="WorkerPool"/>: higher priorities go first. The task ends as the job does.
        /// Calling it again changes the priority.
        /// </summary>
        public Task RunAsync(int priority = 0, CancellationToken cancellationToken = default) =>
            WorkerPool.Run(this, priority, cancellationToken);

        /// <summary>Why the job failed; null if it has not.</summary>
        internal WayfieldException? Failure() => Info.Error is var error && error != ErrorCode.None
            ? WayfieldException.From((int)error)
            : null;

        private protected sealed override int Destroy(ulong handle)
        {
            // The pool never reports a job that has been destroyed.
            WorkerPool.Abandon(handle);
            return wf_job_destroy(new wf_job { id = handle });
        }

        private JobInfo Spend(uint budget)
        {
            wf_job_info info = BlankInfo;
            Ok(wf_job_advance(Handle, budget, &info));
            return new JobInfo(info);
        }
    }

    /// <summary>The search for a path, with any index that it needs.</summary>
    public sealed unsafe class PathJob : SlicedJob
    {
        /// <summary>Checks and copies the request. Nothing is searched or built yet.</summary>
        public PathJob(Map map, in PathRequest request)
        {
            using var pins = default(Pins);
            wf_path_request raw = pins.ToNative(request);
            wf_job job;
            Ok(wf_job_begin_path(Map.Of(map), &raw, &job), map);
            Own(job.id);
        }

        /// <summary>Makes the answer the query's last result. It throws unless the job is done.</summary>
        public PathInfo Read(Query query)
        {
            wf_path_info info = Query.BlankInfo;
            Ok(wf_job_read_path(Handle, Query.Of(query), &info), query);
            return new PathInfo(info);
        }
    }

    /// <summary>The making of a flow field.</summary>
    public sealed unsafe class FieldJob : SlicedJob
    {
        /// <summary>Checks and copies the options. Nothing is computed yet.</summary>
        public FieldJob(Map map, in FieldOptions options)
        {
            using var pins = default(Pins);
            wf_field_desc desc = pins.ToNative(options);
            wf_job job;
            Ok(wf_job_begin_field(Map.Of(map), &desc, &job), map);
            Own(job.id);
        }

        /// <summary>Hands over the field, once. It throws unless the job is done.</summary>
        public FlowField Take()
        {
            wf_field field;
            Ok(wf_job_take_field(Handle, &field));
            return new FlowField(field);
        }
    }

    /// <summary>A bake of a level. The map is unchanged until <see cref="Apply"/>.</summary>
    public sealed unsafe class BakeJob : SlicedJob
    {
        /// <summary>Begins the work of <see cref="Map.Bake"/>, on the geometry as it is now.</summary>
        public BakeJob(Map map, LevelGeometry geometry, WorldBox? within = null)
        {
            WorldBox box = within.GetValueOrDefault();
            wf_job job;
            Ok(wf_job_begin_bake(Map.Of(map), LevelGeometry.Of(geometry), within.HasValue ? &box.Raw : null, &job), map, geometry);
            Own(job.id);
        }

        /// <summary>
        /// Gives its ground to the map that it was begun for, once. It throws unless the job is done. Apply jobs for
        /// overlapping boxes in the order in which they were begun.
        /// </summary>
        public void Apply(Map map) => Ok(wf_job_apply_bake(Handle, Map.Of(map)), map);
    }

    /// <summary>The building or repair of a profile's index. The map has the index when the job is done.</summary>
    public sealed unsafe class IndexJob : SlicedJob
    {
        /// <summary>Begins the work of <see cref="Map.Prepare"/>. Nothing is built yet.</summary>
        public IndexJob(Map map, int profile = 0, PathMode mode = PathMode.Fast)
        {
            wf_job job;
            Ok(wf_job_begin_index(Map.Of(map), (uint)profile, (uint)mode, &job), map);
            Own(job.id);
        }
    }
}
