#nullable enable
using System;
using System.Collections.Generic;

namespace Wayfield.Unity
{
    /// <summary>
    /// What the scene gave when each cell of a map was last baked. A bake writes only what differs from that, and so
    /// leaves alone what scripts have set.
    /// </summary>
    internal sealed class BakedTerrain
    {
        private readonly Map map;
        private TerrainPatch last;

        public BakedTerrain(Map map) => (this.map, last) = (map, new TerrainPatch(map.Bounds, 1));

        public IEnumerable<(Cell From, Cell To)> ThinWalls => last.ThinWalls;

        public bool IsAllWall => Array.TrueForAll(last.Cells, terrain => terrain == 0);

        /// <summary>Takes on the cells of the map after it has grown, with terrain 1 on the new ones.</summary>
        public void Grow()
        {
            var grown = new TerrainPatch(map.Bounds, 1);
            for (int row = 0; row < last.Rect.Height; row++)
            {
                int to = grown.IndexOf(new Cell(last.Rect.X, last.Rect.Y + row));
                Array.Copy(last.Cells, row * last.Rect.Width, grown.Cells, to, last.Rect.Width);
            }
            grown.ThinWalls.UnionWith(last.ThinWalls);
            last = grown;
        }

        /// <summary>Takes some cells of a patch, and their edges. The patch must hold their neighbours too.</summary>
        public void Apply(TerrainPatch patch, CellRect cells)
        {
            byte[] terrain = new byte[cells.Area];
            map.GetTerrain(cells, terrain);
            Merge(cells, patch, terrain);
            map.SetTerrain(cells, terrain);
            ApplyThinWalls(patch, cells);
        }

        /// <summary>
        /// Takes over the terrain that scripts set on the map before this one, where the scene is unchanged.
        /// </summary>
        public void Inherit(BakedTerrain old)
        {
            CellRect rect = old.last.Rect;
            byte[] terrain = new byte[rect.Area];
            old.map.GetTerrain(rect, terrain);
            for (int index = 0; index < terrain.Length; index++)
            {
                if (terrain[index] != old.last.Cells[index])
                {
                    Cell cell = map.WorldToCell(old.map.CellToWorld(old.last.CellAt(index)));
                    if (last.Rect.Contains(cell) && last.Cells[last.IndexOf(cell)] == old.last.Cells[index])
                    {
                        map.SetTerrain(cell, terrain[index]);
                    }
                }
            }
        }

        private void Merge(CellRect cells, TerrainPatch patch, byte[] onMap)
        {
            for (int row = 0; row < cells.Height; row++)
            {
                var first = new Cell(cells.X, cells.Y + row);
                (int from, int to) = (patch.IndexOf(first), last.IndexOf(first));
                for (int column = 0; column < cells.Width; column++)
                {
                    byte value = patch.Cells[from + column];
                    if (value != last.Cells[to + column])
                    {
                        last.Cells[to + column] = onMap[(row * cells.Width) + column] = value;
                    }
                }
            }
        }

        private void ApplyThinWalls(TerrainPatch patch, CellRect cells)
        {
            var changes = new List<CellEdge>();
            void Collect(TerrainPatch having, TerrainPatch lacking, EdgeKind kind)
            {
                foreach ((Cell from, Cell to) in having.ThinWalls)
                {
                    if ((cells.Contains(from) || cells.Contains(to)) && !lacking.ThinWalls.Contains((from, to)))
                    {
                        changes.Add(new CellEdge(from, to, kind));
                    }
                }
            }
            Collect(last, patch, EdgeKind.Open);
            Collect(patch, last, EdgeKind.Wall);
            map.SetEdges(changes.ToArray());
            foreach (CellEdge change in changes)
            {
                if (!last.ThinWalls.Remove((change.From, change.To)))
                {
                    last.ThinWalls.Add((change.From, change.To));
                }
            }
        }
    }
}
