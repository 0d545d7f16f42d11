#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public sealed unsafe partial class Query
    {
        /// <summary>
        /// Answers many requests on one version of the map, with the help of any workers. One that the map refuses gets
        /// its code in <paramref name="errors"/> and does not stop the others. <see cref="Select"/> then reads any one
        /// path.
        /// </summary>
        public void FindPaths(Map map, ReadOnlySpan<PathRequest> requests, Span<PathInfo> infos, Span<ErrorCode> errors)
        {
            nuint count = Arguments.Room(infos.Length, requests.Length, nameof(infos));
            Arguments.Room(errors.Length, requests.Length, nameof(errors));
            using var raw = new Scratch<wf_path_request>(requests.Length);
            using var pins = default(Pins);
            for (int index = 0; index < requests.Length; index++)
            {
                raw.Items[index] = pins.ToNative(requests.At(index));
            }
            nuint stride = (nuint)sizeof(wf_path_request), infoStride = (nuint)sizeof(wf_path_info);
            fixed (wf_path_request* input = raw.Items)
            fixed (PathInfo* output = infos)
            fixed (ErrorCode* statuses = errors)
            {
                int status = wf_find_paths(
                    Handle, Map.Of(map), input, count, stride, (wf_path_info*)output, infoStride, (int*)statuses);
                Ok(status, map);
            }
        }

        /// <summary>
        /// Fills <paramref name="infos"/> with the answers for the request's goals that are cheapest to reach, in that
        /// order, and gives their number. They are kept as a batch, for <see cref="Select"/>.
        /// </summary>
        public int FindNearestGoals(Map map, in PathRequest request, Span<PathInfo> infos)
        {
            using var pins = default(Pins);
            wf_path_request raw = pins.ToNative(request);
            nuint most = (nuint)infos.Length, stride = (nuint)sizeof(wf_path_info), found;
            fixed (PathInfo* output = infos)
            {
                Ok(wf_find_nearest_goals(Handle, Map.Of(map), &raw, most, (wf_path_info*)output, stride, &found), map);
            }
            return (int)found;
        }

        /// <summary>
        /// Makes the answer to one request of the last batch the query's result. For a request that was refused, it
        /// throws with the cause.
        /// </summary>
        public void Select(int index) => Ok(wf_query_select(Handle, Arguments.Unsigned(index, nameof(index))));

        /// <summary>
        /// Finds a path on the <see cref="WorkerPool"/>, on the map as it is now. Leave the query alone until the task
        /// ends; it then holds the path.
        /// </summary>
        public Task<PathInfo> FindPathAsync(
            Map map, in PathRequest request, int priority = 0, CancellationToken cancellationToken = default)
        {
            _ = Handle;
            var job = new PathJob(map, request);
            return WorkerPool.RunOnce(job, () => job.Read(this), priority, cancellationToken);
        }
    }
}
