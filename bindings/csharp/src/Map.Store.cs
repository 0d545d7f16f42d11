#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public sealed unsafe partial class Map
    {
        /// <summary>
        /// A hash of all that the map holds, to compare between the machines of a lockstep game. It reads again only
        /// what has been edited, so it may be read every frame.
        /// </summary>
        public ulong ContentHash
        {
            get
            {
                ulong hash;
                Ok(wf_map_content_hash(Handle, &hash));
                return hash;
            }
        }

        /// <summary>
        /// Creates the map in a .wfmap file. Its links, obstacles and task grids have new ids: list them and read their
        /// user ids. A small file can describe a large map, so give a <paramref name="memoryBudget"/> for one from a
        /// stranger.
        /// </summary>
        public static Map Load(ReadOnlySpan<byte> bytes, long memoryBudget = 0)
        {
            WayfieldLibrary.EnsureLoaded();
            ulong budget = Arguments.Unsigned(memoryBudget, nameof(memoryBudget));
            wf_map map;
            fixed (byte* items = &bytes.Start())
            {
                WayfieldException.ThrowIfFailed(wf_map_load(items, (nuint)bytes.Length, budget, &map));
            }
            return new Map(map);
        }

        /// <summary>The bytes of a .wfmap file that holds the whole map. Every later version can load it.</summary>
        public byte[] Save()
        {
            byte[]? buffer = null;
            Span<byte> bytes = Save(ref buffer);
            return bytes.Length == buffer.Length ? buffer : bytes.ToArray();
        }

        /// <summary>
        /// Lists the bytes of a .wfmap file. A buffer kept from the last save spares encoding the map twice.
        /// </summary>
        public Span<byte> Save([NotNull] ref byte[]? buffer)
        {
            nuint count = 0;
            int status;
            do
            {
                fixed (byte* items = buffer)
                {
                    status = wf_map_save(Handle, items, Capacity(buffer), &count);
                }
            }
            while (Regrown(status, count, ref buffer));
            return buffer.AsSpan(0, (int)count);
        }

        /// <summary>Counts the map's memory by part. It visits every table, so it is not for every frame.</summary>
        public MemoryInfo GetMemoryInfo()
        {
            var memory = new wf_memory_info { struct_size = (uint)sizeof(wf_memory_info) };
            Ok(wf_map_get_memory_info(Handle, &memory));
            return new MemoryInfo(memory);
        }

        /// <summary>
        /// Limits the bytes that the map may hold, with its indexes; zero lifts the limit. A call that would pass it
        /// throws, with <see cref="ErrorCode.OverBudget"/>, and changes nothing.
        /// </summary>
        public void SetMemoryBudget(long bytes) =>
            Ok(wf_map_set_memory_budget(Handle, Arguments.Unsigned(bytes, nameof(bytes))));
    }
}
