#nullable enable
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>The shape of a map's cells.</summary>
    public enum Tiling
    {
        /// <summary>Square cells.</summary>
        Square = (int)WF_TILING_SQUARE,

        /// <summary>Pointy-topped hexes; odd rows are shifted half a cell toward +x.</summary>
        HexOddRows = (int)WF_TILING_HEX_ODD_ROWS,

        /// <summary>Pointy-topped hexes; even rows are shifted half a cell toward +x.</summary>
        HexEvenRows = (int)WF_TILING_HEX_EVEN_ROWS,

        /// <summary>Flat-topped hexes; odd columns are shifted half a cell toward +y.</summary>
        HexOddColumns = (int)WF_TILING_HEX_ODD_COLUMNS,

        /// <summary>Flat-topped hexes; even columns are shifted half a cell toward +y.</summary>
        HexEvenColumns = (int)WF_TILING_HEX_EVEN_COLUMNS,
    }

    /// <summary>When a mover may step diagonally between square cells.</summary>
    public enum Diagonals
    {
        /// <summary>A diagonal step needs both cells beside it open: no corner is cut.</summary>
        Strict = (int)WF_DIAGONALS_STRICT,

        /// <summary>A diagonal step needs one cell beside it open.</summary>
        OneSideFree = (int)WF_DIAGONALS_ONE_SIDE_FREE,

        /// <summary>A diagonal step may pass between two blocked cells.</summary>
        Always = (int)WF_DIAGONALS_ALWAYS,

        /// <summary>No diagonal steps: four neighbours.</summary>
        Never = (int)WF_DIAGONALS_NEVER,
    }

    /// <summary>What a new map is like, apart from its size.</summary>
    public struct MapOptions
    {
        internal wf_map_desc Raw;

        /// <summary>The coordinates of the first cell, within 2^28 of zero.</summary>
        public Cell Origin { readonly get => Raw.origin; set => Raw.origin = value; }

        /// <summary>The shape of the cells.</summary>
        public Tiling Tiling { readonly get => (Tiling)Raw.tiling; set => Raw.tiling = (uint)value; }

        /// <summary>Profile 0's rule for diagonal steps. Hex maps ignore it.</summary>
        public Diagonals Diagonals { readonly get => (Diagonals)Raw.diagonals; set => Raw.diagonals = (uint)value; }

        /// <summary>The world position of the low corner of cell (0, 0).</summary>
        public WorldPoint WorldOrigin { readonly get => Raw.world_origin; set => Raw.world_origin = value; }

        /// <summary>The width of a cell's bounding box in world units. Zero means 1.</summary>
        public float CellWidth { readonly get => Raw.cell_width; set => Raw.cell_width = value; }

        /// <summary>Its height. Zero makes squares and hexes regular, and diamonds 2:1.</summary>
        public float CellHeight { readonly get => Raw.cell_height; set => Raw.cell_height = value; }

        /// <summary>Draw square cells as diamonds. Columns advance toward (+x, +y) and rows toward (-x, +y).</summary>
        public bool Isometric
        {
            readonly get => Bits.Has(Raw.flags, WF_MAP_ISOMETRIC);
            set => Raw.flags = Bits.With(Raw.flags, WF_MAP_ISOMETRIC, value);
        }

        /// <summary>
        /// Leave profile 0's fast index unprepared, for a map that will not be searched in fast mode.
        /// </summary>
        public bool Unprepared
        {
            readonly get => Bits.Has(Raw.flags, WF_MAP_UNPREPARED);
            set => Raw.flags = Bits.With(Raw.flags, WF_MAP_UNPREPARED, value);
        }

        internal readonly unsafe wf_map_desc ToNative()
        {
            wf_map_desc raw = Raw;
            raw.struct_size = (uint)sizeof(wf_map_desc);
            return raw;
        }
    }

    /// <summary>Facts about a map.</summary>
    public readonly struct MapInfo
    {
        internal readonly wf_map_info Raw;

        internal MapInfo(in wf_map_info raw) => Raw = raw;

        /// <summary>The map's cells.</summary>
        public CellRect Bounds => Raw.bounds;

        /// <summary>The shape of the cells.</summary>
        public Tiling Tiling => (Tiling)Raw.tiling;

        /// <summary>A number that rises with every edit that changes something.</summary>
        public ulong Revision => Raw.revision;

        /// <summary>The number of floors, counting floor 0.</summary>
        public int FloorCount => (int)Raw.floor_count;
    }

    /// <summary>How a map or floor is placed in the world. The default puts unit cells at the world's origin.</summary>
    public struct MapLayout
    {
        internal wf_layout Raw;

        internal MapLayout(in wf_layout raw) : this() => Raw = raw;

        /// <summary>
        /// The world position of the low corner of cell (0, 0), or of a floor's first cell. For a hex it is the corner
        /// of an unshifted hex's bounding box; for a diamond, the tip with the lowest y.
        /// </summary>
        public WorldPoint WorldOrigin { readonly get => Raw.world_origin; set => Raw.world_origin = value; }

        /// <summary>The width of a cell's bounding box in world units. Zero means 1.</summary>
        public float CellWidth { readonly get => Raw.cell_width; set => Raw.cell_width = value; }

        /// <summary>Its height. Zero makes squares and hexes regular, and diamonds 2:1.</summary>
        public float CellHeight { readonly get => Raw.cell_height; set => Raw.cell_height = value; }

        /// <summary>Draw square cells as diamonds. Columns advance toward (+x, +y) and rows toward (-x, +y).</summary>
        public bool Isometric
        {
            readonly get => Bits.Has(Raw.flags, WF_LAYOUT_ISOMETRIC);
            set => Raw.flags = Bits.With(Raw.flags, WF_LAYOUT_ISOMETRIC, value);
        }

        internal readonly unsafe wf_layout ToNative()
        {
            wf_layout raw = Raw;
            raw.struct_size = (uint)sizeof(wf_layout);
            return raw;
        }
    }

    /// <summary>What one letter of a text map stands for.</summary>
    public struct LegendEntry
    {
        internal wf_legend_entry Raw;

        /// <summary>Gives a letter its terrain.</summary>
        public LegendEntry(int letter, byte terrain) : this() =>
            (Letter, Terrain) = (letter, terrain);

        /// <summary>A Unicode code point; a <c>char</c> converts to one.</summary>
        public int Letter { readonly get => (int)Raw.letter; set => Raw.letter = Arguments.Unsigned(value); }

        /// <summary>The terrain of its cells.</summary>
        public byte Terrain { readonly get => (byte)Raw.terrain; set => Raw.terrain = (uint)value; }
    }

    /// <summary>The heap memory of a map in bytes, by part.</summary>
    public readonly struct MemoryInfo
    {
        internal readonly wf_memory_info Raw;

        internal MemoryInfo(in wf_memory_info raw) => Raw = raw;

        /// <summary>Terrain, heights, edges, tags, floors and profiles, and the map itself.</summary>
        public long Cells => (long)Raw.cells;

        /// <summary>Obstacles, and what they lay over the cells.</summary>
        public long Obstacles => (long)Raw.obstacles;

        /// <summary>Links.</summary>
        public long Links => (long)Raw.links;

        /// <summary>Task grids.</summary>
        public long TaskGrids => (long)Raw.task_grids;

        /// <summary>The costs and moves of each profile in use.</summary>
        public long Surfaces => (long)Raw.surfaces;

        /// <summary>The indexes of <see cref="PathMode.Fast"/>.</summary>
        public long FastIndexes => (long)Raw.fast_indexes;

        /// <summary>The indexes of optimal paths: region labels and navigation meshes.</summary>
        public long OptimalIndexes => (long)Raw.optimal_indexes;

        /// <summary>The sum of the parts above.</summary>
        public long Total => (long)Raw.total;

        /// <summary>
        /// Beyond the total: what open edit groups, unfinished work and fields hold of other versions of the map.
        /// </summary>
        public long OtherVersions => (long)Raw.other_versions;

        /// <summary>
        /// What the budget is compared with: the total and other versions, less a little bookkeeping.
        /// </summary>
        public long Budgeted => (long)Raw.budgeted;

        /// <summary>The budget; zero for none.</summary>
        public long Budget => (long)Raw.budget;
    }
}
