#nullable enable
using System;

namespace Wayfield.Unity
{
    /// <summary>
    /// The test for a grid of colliders. One covers a square if it touches more than the square's margin, and parts
    /// two squares if it touches the margins between them.
    /// </summary>
    internal sealed class InsetTest : IColliderTest
    {
        private readonly TerrainPatch patch;
        private readonly BoxTest touches;
        private readonly WorldPoint origin;
        private readonly float side;
        private readonly float inset;

        public InsetTest(in GridGeometry geometry, TerrainPatch patch, float inset, BoxTest touches)
        {
            (this.patch, this.inset, this.touches) = (patch, inset, touches);
            (origin, side) = (geometry.Options.WorldOrigin, geometry.Options.CellWidth);
        }

        /// <summary>Whether a collider is in a box, over ground that lies between two heights.</summary>
        public delegate bool BoxTest(WorldPoint centre, WorldPoint size, float lowest, float highest);

        public bool AreNear(CellRect cells)
        {
            (float lowest, float highest) = HeightsIn(TerrainPatch.Grown(cells));
            return Touches(cells.X + inset, cells.Y + inset, cells.Width, cells.Height, lowest, highest);
        }

        public bool Covers(Cell cell)
        {
            (float height, float inner) = (HeightsIn(cell).Highest, 1 - (2 * inset));
            return Touches(cell.X + inset, cell.Y + inset, inner, inner, height, height);
        }

        public bool Parts(Cell from, Cell to)
        {
            (float height, float inner) = (HeightsIn(TerrainPatch.Union(from, to)).Highest, 1 - (2 * inset));
            return inset > 0 && (to.X > from.X
                ? Touches(to.X - inset, to.Y + inset, 2 * inset, inner, height, height)
                : Touches(to.X + inset, to.Y - inset, inner, 2 * inset, height, height));
        }

        /// <summary>The box is measured in cells.</summary>
        private bool Touches(float x, float y, float columns, float rows, float lowest, float highest)
        {
            var centre = new WorldPoint(origin.X + ((x + (columns / 2)) * side), origin.Y + ((y + (rows / 2)) * side));
            return touches(centre, new WorldPoint(columns * side, rows * side), lowest, highest);
        }

        private (float Lowest, float Highest) HeightsIn(CellRect cells)
        {
            if (patch.Heights is null)
            {
                return default;
            }
            cells = TerrainPatch.Overlap(cells, patch.Rect);
            (short lowest, short highest) = (short.MaxValue, short.MinValue);
            for (int y = cells.Y; y < cells.Y + cells.Height; y++)
            {
                foreach (short height in patch.Heights.AsSpan(patch.IndexOf(new Cell(cells.X, y)), cells.Width))
                {
                    (lowest, highest) = (Math.Min(lowest, height), Math.Max(highest, height));
                }
            }
            return (lowest / TerrainPatch.HeightsPerUnit, highest / TerrainPatch.HeightsPerUnit);
        }
    }
}
