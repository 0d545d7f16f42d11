#nullable enable
using System;
using System.Collections.Generic;

namespace Wayfield.Unity
{
    /// <summary>What the scene gives for a rectangle of cells.</summary>
    internal sealed class TerrainPatch
    {
        private const int MaxCells = 1 << 28;

        public TerrainPatch(CellRect rect, byte terrain)
        {
            if ((long)rect.Width * rect.Height > MaxCells)
            {
                throw new InvalidOperationException($"A grid of {rect} is too large: the most is {MaxCells} cells.");
            }
            (Rect, Cells) = (rect, new byte[rect.Area]);
            Cells.AsSpan().Fill(terrain);
        }

        public CellRect Rect { get; }

        public byte[] Cells { get; }

        /// <summary>Each is from a cell to one of its <see cref="GridGeometry.NeighboursAhead"/>.</summary>
        public HashSet<(Cell From, Cell To)> ThinWalls { get; } = new HashSet<(Cell, Cell)>();

        /// <summary>Some cells with all their neighbours.</summary>
        public static CellRect Grown(CellRect rect) => new CellRect(rect.X - 1, rect.Y - 1, rect.Width + 2, rect.Height + 2);

        /// <summary>The cells that are in both; it may be empty.</summary>
        public static CellRect Overlap(CellRect a, CellRect b)
        {
            int x = Math.Max(a.X, b.X), y = Math.Max(a.Y, b.Y);
            long right = Math.Min((long)a.X + a.Width, (long)b.X + b.Width);
            long top = Math.Min((long)a.Y + a.Height, (long)b.Y + b.Height);
            return right > x && top > y ? new CellRect(x, y, (int)(right - x), (int)(top - y)) : default;
        }

        /// <summary>The least rectangle that holds the cells of both.</summary>
        public static CellRect Union(CellRect a, CellRect b)
        {
            if (a.Width <= 0 || a.Height <= 0 || b.Width <= 0 || b.Height <= 0)
            {
                return a.Width > 0 && a.Height > 0 ? a : b;
            }
            int x = Math.Min(a.X, b.X), y = Math.Min(a.Y, b.Y);
            int right = Math.Max(a.X + a.Width, b.X + b.Width), top = Math.Max(a.Y + a.Height, b.Y + b.Height);
            return new CellRect(x, y, right - x, top - y);
        }

        public int IndexOf(Cell cell) => ((cell.Y - Rect.Y) * Rect.Width) + cell.X - Rect.X;

        public Cell CellAt(int index) => new Cell(Rect.X + (index % Rect.Width), Rect.Y + (index / Rect.Width));

        public void Set(Cell cell, byte terrain) => Cells[IndexOf(cell)] = terrain;

        /// <summary>
        /// Gives a terrain to the cells that some colliders cover. If that is a wall, one that lies between two cells
        /// and covers neither is a thin wall. Any other terrain clears the thin walls among its cells.
        /// </summary>
        public void Paint(in GridGeometry geometry, IColliderTest colliders, byte terrain)
        {
            var near = new List<Cell>();
            Search(Rect, colliders, near);
            var covered = new HashSet<Cell>(near.FindAll(colliders.Covers));
            Span<Cell> neighbours = stackalloc Cell[GridGeometry.MaxNeighboursAhead];
            foreach (Cell cell in near)
            {
                bool isCovered = covered.Contains(cell);
                if (isCovered)
                {
                    Set(cell, terrain);
                }
                foreach (Cell next in geometry.NeighboursAhead(cell, neighbours))
                {
                    if (isCovered && covered.Contains(next))
                    {
                        ThinWalls.Remove((cell, next));
                    }
                    else if (terrain == 0 && !isCovered && !covered.Contains(next)
                        && Rect.Contains(next) && colliders.Parts(cell, next))
                    {
                        ThinWalls.Add((cell, next));
                    }
                }
            }
        }

        /// <summary>Halves only the rectangles that have colliders near, so open ground takes few queries.</summary>
        private static void Search(CellRect rect, IColliderTest colliders, List<Cell> near)
        {
            if (!colliders.AreNear(rect))
            {
                return;
            }
            if (rect.Area == 1)
            {
                near.Add(new Cell(rect.X, rect.Y));
                return;
            }
            CellRect low = rect, high = rect;
            if (rect.Width > rect.Height)
            {
                low.Width /= 2;
                (high.X, high.Width) = (rect.X + low.Width, rect.Width - low.Width);
            }
            else
            {
                low.Height /= 2;
                (high.Y, high.Height) = (rect.Y + low.Height, rect.Height - low.Height);
            }
            Search(low, colliders, near);
            Search(high, colliders, near);
        }
    }
}
