#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Wayfield.Unity
{
    /// <summary>The terrain of a tilemap's tiles.</summary>
    [Serializable]
    public struct TilemapTerrain
    {
        /// <summary>The tilemap.</summary>
        public Tilemap? Tilemap;

        /// <summary>With profile 0, terrain 0 is a wall and any other is its own cost.</summary>
        [Tooltip("0 is a wall; any other is its own cost.")]
        public byte Terrain;
    }

    /// <summary>The terrain of one tile, on whichever tilemap it is.</summary>
    [Serializable]
    public struct TileTerrain
    {
        /// <summary>The tile.</summary>
        public TileBase? Tile;

        /// <summary>With profile 0, terrain 0 is a wall and any other is its own cost.</summary>
        [Tooltip("0 is a wall; any other is its own cost.")]
        public byte Terrain;
    }

    /// <summary>How a grid is baked from tilemaps. It covers all of them, and takes their cells as its own.</summary>
    [Serializable]
    public sealed class TilemapSource : ITerrainSource
    {
        /// <summary>
        /// Tilemaps that share their cells. A tile on a later one hides those on earlier ones. With none, the grid
        /// finds the tilemaps itself: their tiles are ground, and their colliders are walls.
        /// </summary>
        [Tooltip("Later tilemaps hide earlier ones. Leave empty to take tiles as ground and their colliders as walls.")]
        public List<TilemapTerrain> Layers = new List<TilemapTerrain>();

        /// <summary>Tiles whose terrain is not their tilemap's.</summary>
        [Tooltip("Tiles whose terrain is not their tilemap's.")]
        public List<TileTerrain> Tiles = new List<TileTerrain>();

        /// <summary>The terrain where there is no tile. If no tilemap is ground, 0 means 1.</summary>
        [Tooltip("The terrain where there is no tile. 0 is a wall, unless no tilemap is ground.")]
        public byte Empty;

        /// <summary>The layers of 2D colliders that are walls too, a tilemap's or any other.</summary>
        [Tooltip("The layers of 2D colliders that are walls too. One that covers no cell's centre is a thin wall.")]
        public LayerMask Walls;

        private bool FindsTilemaps => Layers.Count == 0;

        int ITerrainSource.Fingerprint()
        {
            int hash = HashCode.Combine(Empty, (int)Walls, Layers.Count);
            foreach (TilemapTerrain layer in Layers)
            {
                hash = HashCode.Combine(hash, layer.Tilemap?.GetHashCode() ?? 0, layer.Terrain);
            }
            foreach (TileTerrain rule in Tiles)
            {
                hash = HashCode.Combine(hash, rule.Tile?.GetHashCode() ?? 0, rule.Terrain);
            }
            return hash;
        }

        GroundPlane ITerrainSource.NaturalPlane(WayfieldGrid grid)
        {
            List<TilemapTerrain> layers = LayersOf(grid);
            Tilemap? first = layers.Count > 0 ? layers[0].Tilemap : null;
            bool liesFlat = first != null && TileArea(first, GroundPlane.XZ) > TileArea(first, GroundPlane.XY);
            return liesFlat ? GroundPlane.XZ : GroundPlane.XY;
        }

        GridGeometry ITerrainSource.Measure(WayfieldGrid grid, GroundPlane plane)
        {
            List<TilemapTerrain> layers = LayersOf(grid);
            CellRect tiles = default;
            foreach (TilemapTerrain layer in layers)
            {
                // Left to themselves, the bounds hold every tile that was ever there.
                Tilemap tilemap = TilemapOf(layer);
                tilemap.CompressBounds();
                tiles = TerrainPatch.Union(tiles, RectOf(tilemap.cellBounds));
            }
            if (tiles.Width <= 0 || tiles.Height <= 0)
            {
                throw new InvalidOperationException("The grid has no tiles. Paint some on a tilemap, or choose another Source.");
            }
            Tilemap first = TilemapOf(layers[0]);
            CellKind kind = first.cellLayout switch
            {
                GridLayout.CellLayout.Rectangle => CellKind.Rectangle,
                GridLayout.CellLayout.Hexagon => CellKind.Hexagon,
                _ => CellKind.Isometric,
            };
            return GridGeometry.Measure(kind, tiles, Centres(first, plane));
        }

        TerrainPatch ITerrainSource.Read(WayfieldGrid grid, GroundPlane plane, GridGeometry geometry, CellRect cells)
        {
            List<TilemapTerrain> layers = LayersOf(grid);
            List<TilemapTerrain> solid = layers.FindAll(layer => FindsTilemaps && IsSolid(TilemapOf(layer)));
            bool hasGround = FindsTilemaps
                ? solid.Count < layers.Count
                : layers.Exists(layer => layer.Terrain != 0) || Tiles.Exists(rule => rule.Terrain != 0);
            var patch = new TerrainPatch(cells, Empty == 0 && !hasGround ? (byte)1 : Empty);
            ReadTiles(layers, plane, geometry, patch);
            ReadColliders(grid, solid.ConvertAll(layer => TilemapOf(layer).gameObject), plane, geometry, patch);
            return patch;
        }

        private static bool IsSolid(Tilemap tilemap) =>
            tilemap.TryGetComponent(out TilemapCollider2D collider) && collider.enabled
            && !(tilemap.TryGetComponent(out CompositeCollider2D composite) ? composite.isTrigger : collider.isTrigger);

        private static float TileArea(Tilemap tilemap, GroundPlane plane)
        {
            Func<Cell, WorldPoint> centreOf = Centres(tilemap, plane);
            WorldPoint across = Points.Between(centreOf(default), centreOf(new Cell(1, 0)));
            WorldPoint up = Points.Between(centreOf(default), centreOf(new Cell(0, 1)));
            return Math.Abs((across.X * up.Y) - (across.Y * up.X));
        }

        private static Tilemap TilemapOf(TilemapTerrain layer) => layer.Tilemap != null
            ? layer.Tilemap
            : throw new InvalidOperationException("One of the grid's Layers has no tilemap.");

        private static CellRect RectOf(BoundsInt bounds) =>
            new CellRect(bounds.xMin, bounds.yMin, bounds.xMax - bounds.xMin, bounds.yMax - bounds.yMin);

        private static Func<Cell, WorldPoint> Centres(Tilemap tilemap, GroundPlane plane)
        {
            // GetCellCenterWorld would follow the tile anchor, which only places sprites.
            Vector3 middle = tilemap.GetLayoutCellCenter();
            return tile => plane.ToPoint(tilemap.LocalToWorld(
                tilemap.CellToLocalInterpolated(new Vector3(tile.X + middle.x, tile.Y + middle.y, 0))));
        }

        /// <summary>Those that are listed, or else those under the grid's object, or else those of its scene.</summary>
        private List<TilemapTerrain> LayersOf(WayfieldGrid grid)
        {
            if (!FindsTilemaps)
            {
                return Layers;
            }
            var found = new List<Tilemap>(grid.GetComponentsInChildren<Tilemap>());
            if (found.Count == 0)
            {
                found.AddRange(UnityEngine.Object.FindObjectsByType<Tilemap>(FindObjectsSortMode.None));
                found.RemoveAll(tilemap => tilemap.gameObject.scene != grid.gameObject.scene);
                found.Sort((a, b) => string.CompareOrdinal(a.name, b.name));
            }
            return found.ConvertAll(tilemap => new TilemapTerrain { Tilemap = tilemap, Terrain = 1 });
        }

        private void ReadTiles(List<TilemapTerrain> layers, GroundPlane plane, GridGeometry geometry, TerrainPatch patch)
        {
            var terrains = new Dictionary<TileBase, byte>();
            foreach (TileTerrain rule in Tiles)
            {
                if (rule.Tile != null)
                {
                    terrains[rule.Tile] = rule.Terrain;
                }
            }
            // Tilemaps that were found have no order, so there the costliest tile wins.
            bool[]? isTiled = FindsTilemaps ? new bool[patch.Cells.Length] : null;
            void Put(int index, byte terrain)
            {
                byte before = patch.Cells[index];
                if (isTiled != null)
                {
                    terrain = !isTiled[index] ? terrain : before == 0 || terrain == 0 ? (byte)0 : Math.Max(before, terrain);
                    isTiled[index] = true;
                }
                patch.Cells[index] = terrain;
            }
            foreach (TilemapTerrain layer in layers)
            {
                Tilemap tilemap = TilemapOf(layer);
                if (!geometry.Matches(Centres(tilemap, plane)))
                {
                    throw new InvalidOperationException(
                        $"The tiles of {tilemap.name} do not lie on the grid's cells. List in Layers only those that do.");
                }
                BoundsInt bounds = tilemap.cellBounds;
                CellRect rect = TerrainPatch.Overlap(geometry.Swap(patch.Rect), RectOf(bounds));
                for (int z = bounds.zMin; z < bounds.zMax; z++)
                {
                    // A row at a time, since Unity does not document the order of a block.
                    for (int y = rect.Y; y < rect.Y + rect.Height; y++)
                    {
                        TileBase?[] row = tilemap.GetTilesBlock(new BoundsInt(rect.X, y, z, rect.Width, 1, 1));
                        for (int column = 0; column < row.Length; column++)
                        {
                            TileBase? tile = row[column];
                            if (tile != null)
                            {
                                byte terrain = terrains.TryGetValue(tile, out byte own) ? own : layer.Terrain;
                                Put(patch.IndexOf(geometry.Swap(new Cell(rect.X + column, y))), terrain);
                            }
                        }
                    }
                }
            }
        }

        private void ReadColliders(
            WayfieldGrid grid, List<GameObject> solid, GroundPlane plane, GridGeometry geometry, TerrainPatch patch)
        {
            int mask = Walls;
            solid.ForEach(tilemap => mask |= 1 << tilemap.layer);
            if (mask != 0)
            {
                bool Counts(Collider2D collider) =>
                    ((Walls >> collider.gameObject.layer) & 1) != 0 || solid.Contains(collider.gameObject);
                patch.Paint(geometry, new CentreTest(geometry, new BoxQuery2D(grid, plane, Counts), mask), 0);
            }
        }
    }
}
