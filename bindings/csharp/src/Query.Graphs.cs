#nullable enable
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public sealed unsafe partial class Query
    {
        /// <summary>
        /// Finds a path on a graph, by default a cheapest one; <see cref="Nodes"/> and <see cref="Positions"/> then
        /// give it. In the answer, <see cref="PathInfo.CellCount"/> is the number of its points.
        /// </summary>
        public PathInfo FindGraphPath(WaypointGraph graph, in GraphRequest request)
        {
            using var pins = default(Pins);
            wf_graph handle = Arguments.NotNull(graph, nameof(graph)).Handle;
            wf_graph_request raw = pins.ToNative(request);
            wf_path_info info = BlankInfo;
            Ok(wf_find_graph_path(Handle, handle, &raw, &info), graph);
            return new PathInfo(info);
        }
    }
}
