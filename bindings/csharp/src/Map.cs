#nullable enable
using System;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>
    /// A grid of cells with all that lies on it. Threads may share a map, and a query sees every edit made before it.
    /// Costs are in cells: one straight step onto ground of cost 1 costs 1.
    /// </summary>
    /// <remarks>
    /// A method with a <c>ref</c> buffer lists into it, replaces it only if it is null or short, and gives the part
    /// that it filled. Keep the buffer, and the call allocates nothing.
    /// </remarks>
    public sealed unsafe partial class Map : NativeObject
    {
        /// <summary>How many profiles a map can hold. They are numbered from 0, the default.</summary>
        public const int MaxProfiles = (int)WF_MAX_PROFILES;

        /// <summary>
        /// Creates a map of terrain 1: at most 32768 cells a side, and 2^28 in all. With profile 0, terrain 0 is a wall
        /// and any other is its own cost.
        /// </summary>
        public Map(int width, int height, in MapOptions options = default)
        {
            using var pins = default(Pins);
            wf_map_desc desc = pins.ToNative(options);
            (desc.width, desc.height) = (width, height);
            wf_map map;
            Ok(wf_map_create(&desc, &map));
            Own(map.id);
        }

        private Map(wf_map map) => Own(map.id);

        private delegate int TextCall(
            wf_map_desc* desc, byte* text, nuint length, wf_legend_entry* legend, nuint count, wf_map* map);

        /// <summary>The handle, for raw calls. It is valid while this owner is.</summary>
        public wf_map Handle => new wf_map { id = Id };

        /// <summary>Facts about the map.</summary>
        public MapInfo Info
        {
            get
            {
                var info = new wf_map_info { struct_size = (uint)sizeof(wf_map_info) };
                Ok(wf_map_get_info(Handle, &info));
                return new MapInfo(info);
            }
        }

        /// <summary>The map's cells.</summary>
        public CellRect Bounds => Info.Bounds;

        /// <summary>A number that rises with every edit that changes something.</summary>
        public ulong Revision => Info.Revision;

        /// <summary>
        /// Creates a map from text with a line for each row, lowest y first, and a letter for each cell. With no
        /// legend, # is terrain 0, a full stop is 1 and a digit is itself.
        /// </summary>
        public static Map FromRows(string text, ReadOnlySpan<LegendEntry> legend = default, MapOptions options = default) =>
            FromText(wf_map_create_from_rows, text, legend, options);

        /// <summary>
        /// Creates a map from the text of a Moving AI .map file. With no legend, a full stop, G and S are terrain 1,
        /// and @, O, T and W are 0.
        /// </summary>
        public static Map FromMovingAI(
            string text, ReadOnlySpan<LegendEntry> legend = default, MapOptions options = default) =>
            FromText(wf_map_create_from_moving_ai, text, legend, options);

        /// <summary>
        /// Sets or replaces a profile, numbered below <see cref="MaxProfiles"/>. It is copied. Replacing one discards
        /// its indexes.
        /// </summary>
        public void SetProfile(int number, Profile profile)
        {
            wf_profile_desc desc = Arguments.NotNull(profile, nameof(profile)).ToNative();
            Ok(wf_map_set_profile(Handle, (uint)number, &desc));
        }

        /// <summary>Copies a profile as it is applied, with every cost given and rounded.</summary>
        public Profile GetProfile(int number)
        {
            var desc = new wf_profile_desc { struct_size = (uint)sizeof(wf_profile_desc) };
            Ok(wf_map_get_profile(Handle, (uint)number, &desc));
            return new Profile(&desc);
        }

        /// <summary>Repairs every prepared index now, so that the next query need not. It is never required.</summary>
        public void Refresh() => Ok(wf_map_refresh(Handle));

        /// <summary>
        /// Builds a profile's index now, and has <see cref="Refresh"/> keep it up. A query does the same when it first
        /// needs it.
        /// </summary>
        public void Prepare(int profile = 0, PathMode mode = PathMode.Fast) =>
            Ok(wf_map_prepare(Handle, (uint)profile, (uint)mode));

        /// <summary>Does the work of <see cref="Prepare"/> on the <see cref="WorkerPool"/>.</summary>
        public Task PrepareAsync(
            int profile = 0,
            PathMode mode = PathMode.Fast,
            int priority = 0,
            CancellationToken cancellationToken = default) =>
            WorkerPool.RunOnce(new IndexJob(this, profile, mode), static () => true, priority, cancellationToken);

        /// <summary>Frees a profile's index. A later query builds it again.</summary>
        public void Release(int profile = 0, PathMode mode = PathMode.Fast) =>
            Ok(wf_map_release(Handle, (uint)profile, (uint)mode));

        internal static wf_map Of(Map map) => Arguments.NotNull(map, nameof(map)).Handle;

        private protected override int Destroy(ulong handle) => wf_map_destroy(new wf_map { id = handle });

        private static Map FromText(TextCall create, string text, ReadOnlySpan<LegendEntry> legend, MapOptions options)
        {
            WayfieldLibrary.EnsureLoaded();
            byte[] utf8 = Encoding.UTF8.GetBytes(Arguments.NotNull(text, nameof(text)));
            using var pins = default(Pins);
            wf_map_desc desc = pins.ToNative(options);
            wf_map map;
            fixed (byte* bytes = utf8)
            fixed (LegendEntry* entries = &legend.Start())
            {
                WayfieldException.ThrowIfFailed(
                    create(&desc, bytes, (nuint)utf8.Length, (wf_legend_entry*)entries, (nuint)legend.Length, &map));
            }
            return new Map(map);
        }
    }
}
