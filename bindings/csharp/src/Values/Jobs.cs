#nullable enable
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>Whether a job has ended, and how.</summary>
    public enum JobState
    {
        /// <summary>The job has work left.</summary>
        Running = (int)WF_JOB_STATE_RUNNING,

        /// <summary>The job's result can be read.</summary>
        Done = (int)WF_JOB_STATE_DONE,

        /// <summary>The job was cancelled before it was done.</summary>
        Cancelled = (int)WF_JOB_STATE_CANCELLED,

        /// <summary>The job met an error, such as a lack of memory.</summary>
        Failed = (int)WF_JOB_STATE_FAILED,
    }

    /// <summary>
    /// How far a job has come. Only the revision is part of its answer: lockstep must not use the rest.
    /// </summary>
    public readonly struct JobInfo
    {
        internal readonly wf_job_info Raw;

        internal JobInfo(in wf_job_info raw) => Raw = raw;

        /// <summary>Whether it has ended, and how.</summary>
        public JobState State => (JobState)Raw.state;

        /// <summary>Why a failed job failed. Reading its result throws, with the cause.</summary>
        public ErrorCode Error => (ErrorCode)Raw.status;

        /// <summary>
        /// An estimate of the share that is done. It never falls, and is 1 only when the job is done.
        /// </summary>
        public float Progress => Raw.progress;

        /// <summary>The units of work that it has spent.</summary>
        public long Work => (long)Raw.work;

        /// <summary>The revision of the map that it works on.</summary>
        public ulong Revision => Raw.revision;
    }
}
