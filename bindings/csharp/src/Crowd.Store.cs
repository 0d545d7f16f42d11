#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Threading;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public sealed unsafe partial class Crowd
    {
        /// <summary>
        /// A hash of all that a save holds, to compare between the machines of a lockstep game. It may differ between
        /// versions of the library.
        /// </summary>
        public ulong ContentHash
        {
            get
            {
                ulong hash;
                Ok(wf_crowd_content_hash(Handle, &hash));
                return hash;
            }
        }

        /// <summary>
        /// Creates the crowd in a .wfcrowd file. On an equal map, with equal inputs, it goes on bit for bit as the saved
        /// one did. Its agents are in the same order, with new ids.
        /// </summary>
        public static Crowd Load(ReadOnlySpan<byte> bytes, in CrowdInputs inputs = default)
        {
            WayfieldLibrary.EnsureLoaded();
            using var pins = default(Pins);
            wf_crowd_inputs raw = pins.ToNative(inputs);
            wf_crowd handle;
            fixed (byte* items = &bytes.Start())
            {
                WayfieldException.ThrowIfFailed(wf_crowd_load(items, (nuint)bytes.Length, &raw, &handle));
            }
            var crowd = new Crowd(handle);
            crowd.KeepEach(inputs.Fields);
            crowd.KeepEach(inputs.Maps);
            crowd.KeepEach(inputs.Influences);
            return crowd;
        }

        /// <summary>The bytes of a .wfcrowd file that holds the whole crowd, with its orders and squads.</summary>
        public byte[] Save(in CrowdInputs inputs = default)
        {
            byte[]? buffer = null;
            Span<byte> bytes = Save(ref buffer, inputs);
            return bytes.Length == buffer.Length ? buffer : bytes.ToArray();
        }

        /// <summary>
        /// Lists the bytes of a .wfcrowd file. A buffer kept from the last save spares encoding the crowd twice.
        /// </summary>
        public Span<byte> Save([NotNull] ref byte[]? buffer, in CrowdInputs inputs = default)
        {
            using var pins = default(Pins);
            wf_crowd_inputs raw = pins.ToNative(inputs);
            nuint count = 0;
            int status;
            do
            {
                fixed (byte* items = buffer)
                {
                    status = wf_crowd_save(Handle, &raw, items, Capacity(buffer), &count);
                }
            }
            while (Regrown(status, count, ref buffer));
            return buffer.AsSpan(0, (int)count);
        }

        /// <summary>
        /// Becomes the same as another crowd, for a rollback. Agents have the same ids in both, and follow the same
        /// fields. Once warm it allocates nothing.
        /// </summary>
        public void CopyFrom(Crowd source)
        {
            Ok(wf_crowd_copy(Handle, Arguments.NotNull(source, nameof(source)).Handle), source);
            Volatile.Write(ref kept, Volatile.Read(ref source.kept));
        }

        private void KeepEach(IReadOnlyList<NativeObject>? owners)
        {
            for (int index = 0; index < owners?.Count; index++)
            {
                Keep(owners[index]);
            }
        }
    }
}
