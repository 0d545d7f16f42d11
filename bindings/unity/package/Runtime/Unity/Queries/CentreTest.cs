#nullable enable
using System;

namespace Wayfield.Unity
{
    /// <summary>
    /// The test for tiles, of any shape. A collider covers one if it is on its centre, and parts two if it crosses the
    /// line between their centres.
    /// </summary>
    internal sealed class CentreTest : IColliderTest
    {
        // Points and lines are asked about as boxes this thick, in cells.
        private const float Thickness = 0.04f;

        private readonly GridGeometry geometry;
        private readonly BoxQuery2D query;
        private readonly int mask;
        private readonly float thickness;

        public CentreTest(in GridGeometry geometry, BoxQuery2D query, int mask)
        {
            (this.geometry, this.query, this.mask) = (geometry, query, mask);
            thickness = Thickness * Math.Min(geometry.Options.CellWidth, geometry.Options.CellHeight);
        }

        public bool AreNear(CellRect cells)
        {
            (WorldPoint low, WorldPoint high) = geometry.BoxAround(cells);
            return query.Touches(Middle(low, high), Points.Between(low, high), mask);
        }

        public bool Covers(Cell cell) =>
            query.Touches(geometry.CentreOf(cell.X, cell.Y), new WorldPoint(thickness, thickness), mask);

        public bool Parts(Cell from, Cell to)
        {
            (WorldPoint start, WorldPoint end) = (geometry.CentreOf(from.X, from.Y), geometry.CentreOf(to.X, to.Y));
            WorldPoint line = Points.Between(start, end);
            return query.Touches(Middle(start, end), new WorldPoint(Points.Length(line), thickness), mask, Points.Degrees(line));
        }

        private static WorldPoint Middle(WorldPoint a, WorldPoint b) => new WorldPoint((a.X + b.X) / 2, (a.Y + b.Y) / 2);
    }
}
