#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    public sealed unsafe partial class Map
    {
        /// <summary>
        /// The links, in order of user id and then of all else that they hold; never of when they were added.
        /// </summary>
        public Listing<LinkId> Links => new(this, static (map, items, capacity, count) =>
            wf_map_get_links(((Map)map).Handle, (wf_link*)items, capacity, count));

        /// <summary>Sets the side that two cells share.</summary>
        public void SetEdge(Cell from, Cell to, EdgeKind kind) => Ok(wf_map_set_edge(Handle, &from, &to, (uint)kind));

        /// <summary>Sets many sides in order, all or none.</summary>
        public void SetEdges(ReadOnlySpan<CellEdge> edges)
        {
            fixed (CellEdge* items = &edges.Start())
            {
                Ok(wf_map_set_edges(Handle, (wf_edge*)items, (nuint)edges.Length));
            }
        }

        /// <summary>Reads the side that two cells share.</summary>
        public EdgeKind GetEdge(Cell from, Cell to)
        {
            uint kind;
            Ok(wf_map_get_edge(Handle, &from, &to, &kind));
            return (EdgeKind)kind;
        }

        /// <summary>Fills in the kind of each of <paramref name="edges"/>, whose cells the caller has set.</summary>
        public void GetEdges(Span<CellEdge> edges)
        {
            fixed (CellEdge* items = edges)
            {
                Ok(wf_map_get_edges(Handle, (wf_edge*)items, (nuint)edges.Length));
            }
        }

        /// <summary>Adds a link. It lasts until it is removed or its map is disposed of.</summary>
        public LinkId AddLink(in Link link)
        {
            using var pins = default(Pins);
            wf_link_desc desc = pins.ToNative(link);
            wf_link added;
            Ok(wf_map_add_link(Handle, &desc, &added));
            return new LinkId(added);
        }

        /// <summary>Reads a link, with its defaults filled in.</summary>
        public Link GetLink(LinkId id)
        {
            var desc = new wf_link_desc { struct_size = (uint)sizeof(wf_link_desc) };
            Ok(wf_map_get_link(Handle, id.Handle, &desc));
            return new Link(desc);
        }

        /// <summary>Replaces a link's ends, cost and all else. Its id stays the same.</summary>
        public void SetLink(LinkId id, in Link link)
        {
            using var pins = default(Pins);
            wf_link_desc desc = pins.ToNative(link);
            Ok(wf_map_set_link(Handle, id.Handle, &desc));
        }

        /// <summary>Switches a link on or off.</summary>
        public void SetLinkEnabled(LinkId id, bool enabled) =>
            Ok(wf_map_set_link_enabled(Handle, id.Handle, enabled ? 1u : 0u));

        /// <summary>Removes a link.</summary>
        public void RemoveLink(LinkId id) => Ok(wf_map_remove_link(Handle, id.Handle));
    }
}
