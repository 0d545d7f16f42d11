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
        private readonly Func<WorldPoint, WorldPoint, bool> touches;
        private readonly WorldPoint origin;
        private readonly float side;
        private readonly float inset;

        /// <summary><paramref name="touches"/> says whether a collider is in the box with a centre and a size.</summary>
        public InsetTest(in GridGeometry geometry, float inset, Func<WorldPoint, WorldPoint, bool> touches)
        {
            (this.inset, this.touches) = (inset, touches);
            (origin, side) = (geometry.Options.WorldOrigin, geometry.Options.CellWidth);
        }

        private float Inner => 1 - (2 * inset);

        public bool AreNear(CellRect cells) => Touches(cells.X + inset, cells.Y + inset, cells.Width, cells.Height);

        public bool Covers(Cell cell) => Touches(cell.X + inset, cell.Y + inset, Inner, Inner);

        public bool Parts(Cell from, Cell to) => inset > 0 && (to.X > from.X
            ? Touches(to.X - inset, to.Y + inset, 2 * inset, Inner)
            : Touches(to.X + inset, to.Y - inset, Inner, 2 * inset));

        /// <summary>The box is measured in cells.</summary>
        private bool Touches(float x, float y, float columns, float rows)
        {
            var centre = new WorldPoint(origin.X + ((x + (columns / 2)) * side), origin.Y + ((y + (rows / 2)) * side));
            return touches(centre, new WorldPoint(columns * side, rows * side));
        }
    }
}
