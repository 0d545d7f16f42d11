#nullable enable
using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Wayfield.Native;

namespace Wayfield
{
    /// <summary>
    /// Keeps what C structs refer to, lists in place and owners alive, until it is disposed of. Declare it as
    /// <c>using var pins = default(Pins)</c>, and call its generated <c>ToNative</c>. Once warm it allocates nothing.
    /// </summary>
    internal unsafe ref partial struct Pins
    {
        private MemoryHandle[]? handles;
        private int used;
        private NativeObject? firstOwner;

        /// <summary>The address of a list, or null if it is empty.</summary>
        public T* Add<T>(ReadOnlyMemory<T> items, out nuint count)
            where T : unmanaged
        {
            count = (nuint)items.Length;
            if (items.IsEmpty)
            {
                return null;
            }
            return (T*)Hold(items.Pin());
        }

        /// <summary>
        /// For a list where C tells none from empty. An empty one gets an address that is never read.
        /// </summary>
        public T* AddOptional<T>(ReadOnlyMemory<T>? items, out nuint count)
            where T : unmanaged
        {
            T* address = Add(items.GetValueOrDefault(), out count);
            return address == null && items.HasValue ? (T*)sizeof(T) : address;
        }

        /// <summary>Keeps an owner from being finalised. The first takes no GC handle, and most calls have no other.</summary>
        public T? Keep<T>(T? owner)
            where T : NativeObject
        {
            firstOwner ??= owner;
            if (owner != null && owner != firstOwner)
            {
                Hold(new MemoryHandle(null, GCHandle.Alloc(owner)));
            }
            return owner;
        }

        public Scratch<wf_agent_desc> ToNative(ReadOnlySpan<AgentOptions> options)
        {
            var descs = new Scratch<wf_agent_desc>(options.Length);
            for (int index = 0; index < options.Length; index++)
            {
                descs.Items[index] = ToNative(options.At(index));
            }
            return descs;
        }

        /// <summary>Unlike the others, this allocates its lists.</summary>
        public wf_crowd_inputs ToNative(in CrowdInputs inputs)
        {
            var raw = new wf_crowd_inputs { struct_size = (uint)sizeof(wf_crowd_inputs) };
            raw.fields = (wf_field*)AddOwners(inputs.Fields, out raw.field_count);
            raw.maps = (wf_map*)AddOwners(inputs.Maps, out raw.map_count);
            raw.influences = (wf_influence*)AddOwners(inputs.Influences, out raw.influence_count);
            return raw;
        }

        public void Dispose()
        {
            GC.KeepAlive(firstOwner);
            if (handles == null)
            {
                return;
            }
            while (used > 0)
            {
                handles[--used].Dispose();
            }
            ArrayPool<MemoryHandle>.Shared.Return(handles);
            handles = null;
        }

        private ulong* AddOwners(IReadOnlyList<NativeObject>? owners, out nuint count)
        {
            ulong[] ids = owners == null ? Array.Empty<ulong>() : new ulong[owners.Count];
            for (int index = 0; index < ids.Length; index++)
            {
                ids[index] = Arguments.NotNull(Keep(owners![index]), "inputs").Id;
            }
            return Add<ulong>(ids, out count);
        }

        private void* Hold(MemoryHandle handle)
        {
            if (handles == null || used == handles.Length)
            {
                MemoryHandle[] larger = ArrayPool<MemoryHandle>.Shared.Rent(Math.Max(16, used * 2));
                if (handles != null)
                {
                    handles.CopyTo(larger, 0);
                    ArrayPool<MemoryHandle>.Shared.Return(handles, clearArray: true);
                }
                handles = larger;
            }
            handles[used++] = handle;
            return handle.Pointer;
        }
    }
}
