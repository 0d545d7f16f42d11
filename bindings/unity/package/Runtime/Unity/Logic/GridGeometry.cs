#nullable enable
using System;

namespace Wayfield.Unity
{
    internal enum CellKind
    {
        Rectangle,
        Isometric,
        Hexagon,
    }

    /// <summary>Which cells a map has, and where they lie on the ground plane.</summary>
    internal readonly struct GridGeometry
    {
        public const int MaxNeighboursAhead = 3;

        // Cells are measured over this many, lest rounding far from the origin add up along a row.
        private const int Baseline = 256;
        private const float Tolerance = 0.02f;
        private const float MinAspect = 0.001f;

        private GridGeometry(CellRect bounds, MapOptions options, bool transposed) =>
            (Bounds, Options, Transposed) = (bounds, options, transposed);

        public CellRect Bounds { get; }

        public MapOptions Options { get; }

        /// <summary>Whether the map's columns are the tilemap's rows, as they are with flat-topped hexes.</summary>
        public bool Transposed { get; }

        public static GridGeometry Centred(WorldPoint centre, int columns, int rows, float cellSize)
        {
            if (columns < 1 || rows < 1 || !(cellSize > 0))
            {
                throw new InvalidOperationException("The grid's Size and Cell Size must be above zero.");
            }
            var corner = new WorldPoint(centre.X - (columns * cellSize / 2), centre.Y - (rows * cellSize / 2));
            var options = new MapOptions { WorldOrigin = corner, CellWidth = cellSize, CellHeight = cellSize };
            return new GridGeometry(new CellRect(0, 0, columns, rows), options, false);
        }

        /// <summary>The cells of a level's floor 0.</summary>
        public static GridGeometry Of(in LevelInfo level) =>
            new GridGeometry(level.Columns, new MapOptions { CellWidth = level.CellSize, CellHeight = level.CellSize }, false);

        /// <summary>Measures a tilemap, given where each tile's centre is.</summary>
        public static GridGeometry Measure(CellKind kind, CellRect tiles, Func<Cell, WorldPoint> centreOf)
        {
            WorldPoint zero = centreOf(default);
            WorldPoint StepTo(Cell tile)
            {
                WorldPoint far = centreOf(tile);
                return new WorldPoint((far.X - zero.X) / Baseline, (far.Y - zero.Y) / Baseline);
            }
            WorldPoint column = StepTo(new Cell(Baseline, 0)), row = StepTo(new Cell(0, Baseline));
            bool transposed = kind != CellKind.Isometric && Math.Abs(column.Y) > Math.Abs(column.X);
            (float width, float height) = transposed ? (row.X, column.Y) : (column.X, row.Y);
            var options = new MapOptions { Isometric = kind == CellKind.Isometric };
            if (kind == CellKind.Isometric)
            {
                (width, height) = (2 * width, 2 * height);
            }
            else if (kind == CellKind.Hexagon)
            {
                (width, height) = transposed ? (width / 0.75f, height) : (width, height / 0.75f);
                options.Tiling = transposed ? Tiling.HexOddColumns : Tiling.HexOddRows;
            }
            options.WorldOrigin = new WorldPoint(zero.X - (options.Isometric ? 0 : width / 2), zero.Y - (height / 2));
            (options.CellWidth, options.CellHeight) = (width, height);
            var geometry = new GridGeometry(transposed ? Transpose(tiles) : tiles, options, transposed);
            // A tilemap that is seen edge on has cells with next to no width or height.
            bool hasArea = Math.Min(width, height) > MinAspect * Math.Max(width, height);
            if (!(hasArea && geometry.Matches(centreOf)))
            {
                throw new InvalidOperationException(
                    "The tilemap does not lie along the axes of the grid's Plane. Check Plane, and that the tilemap " +
                    "is not turned, tilted or mirrored.");
            }
            return geometry;
        }

        /// <summary>Whether a tilemap's tiles lie on these cells, at each corner of the bounds.</summary>
        public bool Matches(Func<Cell, WorldPoint> centreOf)
        {
            float tolerance = Tolerance * Math.Min(Options.CellWidth, Options.CellHeight);
            // Two cells each way at each corner, so that shifted rows are tried too.
            for (int probe = 0; probe < 16; probe++)
            {
                int x = Bounds.X + (probe & 1) + ((probe & 2) == 0 ? 0 : Bounds.Width);
                int y = Bounds.Y + ((probe >> 2) & 1) + ((probe & 8) == 0 ? 0 : Bounds.Height);
                WorldPoint theirs = centreOf(Swap(new Cell(x, y))), ours = CentreOf(x, y);
                if (!(Math.Abs(theirs.X - ours.X) <= tolerance && Math.Abs(theirs.Y - ours.Y) <= tolerance))
                {
                    return false;
                }
            }
            return true;
        }

        /// <summary>Turns a tile's coordinates into its cell's, or back.</summary>
        public Cell Swap(Cell cell) => Transposed ? new Cell(cell.Y, cell.X) : cell;

        public CellRect Swap(CellRect rect) => Transposed ? Transpose(rect) : rect;

        /// <summary>Whether a cell of the other lies where the same cell of this does.</summary>
        public bool IsAlignedWith(in GridGeometry other) =>
            HasShapeOf(other) && Transposed == other.Transposed && Options.WorldOrigin == other.Options.WorldOrigin;

        /// <summary>These cells and some more.</summary>
        public GridGeometry Including(CellRect cells) => new GridGeometry(TerrainPatch.Union(Bounds, cells), Options, Transposed);

        /// <summary>Whether the other's cells have the same shape and size.</summary>
        public bool HasShapeOf(in GridGeometry other) => ShapeOf(Options) == ShapeOf(other.Options);

        /// <summary>Half of the cells that share a side with one, such that each side comes up once.</summary>
        public Span<Cell> NeighboursAhead(Cell cell, Span<Cell> buffer)
        {
            // In a tilemap's own coordinates, hexes always have their odd rows shifted.
            Cell tile = Swap(cell);
            buffer[0] = Swap(new Cell(tile.X + 1, tile.Y));
            buffer[1] = Swap(new Cell(tile.X, tile.Y + 1));
            buffer[2] = Swap(new Cell(tile.X + ((tile.Y & 1) == 0 ? -1 : 1), tile.Y + 1));
            return buffer.Slice(0, Options.Tiling is Tiling.HexOddRows or Tiling.HexOddColumns ? 3 : 2);
        }

        /// <summary>The corners of a box that holds some cells, and their neighbours' centres.</summary>
        public (WorldPoint Low, WorldPoint High) BoxAround(CellRect rect)
        {
            (int right, int top) = (rect.X + rect.Width - 1, rect.Y + rect.Height - 1);
            WorldPoint low = CentreOf(rect.X, rect.Y), high = low;
            for (int corner = 1; corner < 4; corner++)
            {
                WorldPoint centre = CentreOf((corner & 1) == 0 ? rect.X : right, corner < 2 ? rect.Y : top);
                low = new WorldPoint(Math.Min(low.X, centre.X), Math.Min(low.Y, centre.Y));
                high = new WorldPoint(Math.Max(high.X, centre.X), Math.Max(high.Y, centre.Y));
            }
            // A shifted row of hexes reaches half a cell further than the corners show.
            float reach = Options.Tiling is Tiling.HexOddRows or Tiling.HexOddColumns ? 1.5f : 1;
            (float x, float y) = (reach * Options.CellWidth, reach * Options.CellHeight);
            return (new WorldPoint(low.X - x, low.Y - y), new WorldPoint(high.X + x, high.Y + y));
        }

        public WorldPoint CentreOf(int x, int y)
        {
            (float across, float up) = Options.Tiling switch
            {
                Tiling.HexOddRows => (x + 0.5f + ((y & 1) * 0.5f), (0.75f * y) + 0.5f),
                Tiling.HexOddColumns => ((0.75f * x) + 0.5f, y + 0.5f + ((x & 1) * 0.5f)),
                _ when Options.Isometric => ((x - y) / 2f, (x + y + 1) / 2f),
                _ => (x + 0.5f, y + 0.5f),
            };
            WorldPoint origin = Options.WorldOrigin;
            return new WorldPoint(origin.X + (across * Options.CellWidth), origin.Y + (up * Options.CellHeight));
        }

        private static (Tiling, bool, float, float) ShapeOf(MapOptions options) =>
            (options.Tiling, options.Isometric, options.CellWidth, options.CellHeight);

        private static CellRect Transpose(CellRect rect) => new CellRect(rect.Y, rect.X, rect.Height, rect.Width);
    }
}
