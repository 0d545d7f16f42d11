#nullable enable
using System;
using System.Collections.Generic;

namespace Wayfield.Unity.Editor
{
    /// <summary>Turns parts of a level into lines at their heights. It knows nothing of the engine.</summary>
    internal static class LevelSketch
    {
        /// <summary>Draws a net over where the centre of profile 0's body can be, along every other row and column.</summary>
        public static void Ground(Map map, CellRect window, Action<WorldPoint3, WorldPoint3> line)
        {
            int[] regions = new int[window.Area];
            map.GetRegions(window, regions);
            (var from, var to) = (new List<Cell>(), new List<Cell>());
            void Join(Cell cell, Cell next)
            {
                if (window.Contains(next) && regions[((next.Y - window.Y) * window.Width) + next.X - window.X] != 0)
                {
                    from.Add(cell);
                    to.Add(next);
                }
            }
            for (int index = 0; index < regions.Length; index++)
            {
                var cell = new Cell(window.X + (index % window.Width), window.Y + (index / window.Width));
                if (regions[index] != 0 && (cell.Y & 1) == 0)
                {
                    Join(cell, new Cell(cell.X + 1, cell.Y));
                }
                if (regions[index] != 0 && (cell.X & 1) == 0)
                {
                    Join(cell, new Cell(cell.X, cell.Y + 1));
                }
            }
            (var isOpen, var starts, var ends) = (new bool[from.Count], new WorldPoint3[from.Count], new WorldPoint3[from.Count]);
            map.Sees(from.ToArray(), to.ToArray(), isOpen);
            map.CellsToWorld3D(from.ToArray(), starts);
            map.CellsToWorld3D(to.ToArray(), ends);
            for (int index = 0; index < isOpen.Length; index++)
            {
                if (isOpen[index])
                {
                    line(starts[index], ends[index]);
                }
            }
        }

        /// <summary>Draws the drops and jumps that start in a window.</summary>
        public static void Ledges(Map map, IEnumerable<Link> links, CellRect window, Action<WorldPoint3, WorldPoint3> line)
        {
            foreach (Link link in links)
            {
                if (link.UserId is Map.DropLinkId or Map.JumpLinkId && window.Contains(link.From))
                {
                    line(map.CellToWorld3D(link.From), map.CellToWorld3D(link.To));
                }
            }
        }
    }
}
