using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;
using Wayfield;
using Wayfield.Unity;
using static Player;
using Layout = UnityEngine.GridLayout.CellLayout;

internal static class BakeChecks
{
    private static readonly Tile Plain = new Tile(), Mud = new Tile(), Ice = new Tile();

    public static void EachTileHasACellAtItsCentreWithItsTerrain()
    {
        var random = new Random(1);
        var layouts = new[]
        {
            (Layout.Rectangle, false), (Layout.Rectangle, true), (Layout.Isometric, false), (Layout.IsometricZAsY, false),
            (Layout.Hexagon, false), (Layout.Hexagon, true),
        };
        foreach ((Layout layout, bool swapsAxes) in layouts)
        {
            foreach (GroundPlane plane in new[] { GroundPlane.XY, GroundPlane.XZ })
            {
                WayfieldGrid grid = Tiled(out Tilemap ground, out Tilemap walls);
                (grid.Plane, grid.Tilemaps.Empty) = (plane, 9);
                grid.Tilemaps.Tiles.Add(new TileTerrain { Tile = Mud, Terrain = 5 });
                grid.Tilemaps.Tiles.Add(new TileTerrain { Tile = Ice, Terrain = 6 });
                foreach (Tilemap tilemap in new[] { ground, walls })
                {
                    (tilemap.cellLayout, tilemap.SwapsAxes, tilemap.CellSize) = (layout, swapsAxes, new Vector2(0.64f, 0.37f));
                    tilemap.transform.position = plane.ToWorld(new WorldPoint(-301.3f, 42.7f));
                    tilemap.transform.rotation = Quaternion.Euler(plane == GroundPlane.XZ ? 90 : 0, 0, 0);
                }
                var expected = new Dictionary<(int, int), byte>();
                for (int index = 0; index < 13 * 8; index++)
                {
                    (int x, int y, int kind) = ((index % 13) - 5, (index / 13) - 3, random.Next(4));
                    ground.SetTile(new Vector3Int(x, y, 0), kind == 0 ? null : Plain);
                    ground.SetTile(new Vector3Int(x, y, 2), kind == 2 ? Mud : null);
                    walls.SetTile(new Vector3Int(x, y, 0), kind == 3 ? Plain : null);
                    expected[(x, y)] = new byte[] { 9, 1, 5, 0 }[kind];
                }
                Equal(expected.Count, grid.Map.Bounds.Area);
                foreach (((int x, int y), byte terrain) in expected)
                {
                    Cell cell = grid.WorldToCell(ground.CentreOf(x, y));
                    Equal(swapsAxes ? new Cell(y, x) : new Cell(x, y), cell);
                    Near(ground.CentreOf(x, y), grid.CellToWorld(cell), 0.001f);
                    Equal(terrain, grid.Map.GetTerrain(cell));
                }
                walls.SetTile(new Vector3Int(6, -2, 0), Ice);
                Cell changed = grid.WorldToCell(ground.CentreOf(6, -2));
                grid.Map.SetTerrain(changed, 77);
                grid.Bake(changed);
                Equal(6, grid.Map.GetTerrain(changed));
                ClearScene();
            }
        }
    }

    public static void TilemapsThatCannotBeBakedSayWhyAndChangeNothing()
    {
        WayfieldGrid grid = Tiled(out Tilemap ground, out Tilemap walls);
        grid.Plane = GroundPlane.XY;
        Refuses("no tiles", grid.Bake);
        Run(3);
        LoggedOnce(grid);
        ground.SetTile(new Vector3Int(0, 0, 0), Plain);
        walls.SetTile(new Vector3Int(9, 4, 0), Plain);
        Map map = grid.Map;
        Equal(new CellRect(0, 0, 10, 5), map.Bounds);
        foreach (Quaternion turn in new[] { Quaternion.Euler(0, 0, 30), Quaternion.Euler(0, 180, 0), Quaternion.Euler(90, 0, 0) })
        {
            ground.transform.rotation = turn;
            Refuses("turned", grid.Bake);
        }
        ground.transform.rotation = Quaternion.identity;
        walls.transform.position = new Vector3(0.5f, 0, 0);
        Refuses("do not lie on", grid.Bake);
        Destroy(walls);
        Refuses("no tilemap", grid.Bake);
        Check(grid.Map == map && !map.IsDisposed, "the first map");
    }

    public static void CollidersMarkTheCellsThatTheyCover()
    {
        var random = new Random(2);
        var kinds = new[]
        {
            (GridSource.Colliders2D, GroundPlane.XY), (GridSource.Colliders3D, GroundPlane.XY), (GridSource.Colliders3D, GroundPlane.XZ),
        };
        foreach ((GridSource source, GroundPlane plane) in kinds)
        {
            var grid = Add<WayfieldGrid>();
            grid.transform.position = plane.ToWorld(new WorldPoint(100 + (37 / 4f), -50 + (22 / 4f)), 7);
            (grid.Source, grid.Plane, grid.Colliders.Size, grid.Colliders.CellSize) = (source, plane, new Vector2Int(37, 22), 0.5f);
            grid.Colliders.Layers.Insert(0, new ColliderTerrain { Mask = 1 << 4, Terrain = 3 });
            var boxes = new List<(CellRect Cells, int Layer)>();
            for (int index = 0; index < 24; index++)
            {
                var cells = new CellRect(random.Next(-2, 37), random.Next(-2, 22), random.Next(1, 6), random.Next(1, 6));
                (int layer, bool isTrigger) = (new[] { 0, 4, 5 }[index % 3], index % 5 == 0);
                // Some lie flush with the floor's top, and some overhead.
                float level = source == GridSource.Colliders2D ? 8 : new[] { 8, 8, 6.5f, 10 }[index % 4];
                Component box = source == GridSource.Colliders2D ? Add<BoxCollider2D>() : Add<Collider>();
                if (box is Collider solid)
                {
                    (solid.gameObject.layer, solid.isTrigger) = (layer, isTrigger);
                }
                else if (box is Collider2D flat)
                {
                    (flat.gameObject.layer, flat.isTrigger) = (layer, isTrigger);
                }
                var centre = new WorldPoint(100 + (cells.X / 2f) + (cells.Width / 4f), -50 + (cells.Y / 2f) + (cells.Height / 4f));
                box.transform.position = plane.ToWorld(centre, level);
                box.transform.localScale = plane.ToWorld(new WorldPoint(cells.Width / 2f, cells.Height / 2f), 1);
                boxes.Add((cells, isTrigger || level != 8 ? -1 : layer));
            }
            for (int index = 0; index < 37 * 22; index++)
            {
                var cell = new Cell(index % 37, index / 37);
                bool Under(int layer) => boxes.Exists(box => box.Layer == layer && box.Cells.Contains(cell));
                Equal(Under(0) ? 0 : Under(4) ? 3 : 1, grid.Map.GetTerrain(cell));
            }
            ClearScene();
        }
    }

    public static void ABakeKeepsTheMapUntilItsCellsChange()
    {
        WayfieldGrid grid = Yard();
        int made = 0;
        grid.MapCreated += _ => made++;
        Physics.Queries = 0;
        Map first = grid.Map;
        Equal(1, Physics.Queries);
        Wall();
        grid.Bake(new CellRect(8, -5, 100, 7));
        grid.Bake(new CellRect(50, 50, 2, 2));
        Equal((0, 1), ((int)first[10, 1], (int)first[10, 2]));
        grid.Bake();
        Equal((1, 0), (made, (int)first[10, 2]));
        grid.Diagonals = Diagonals.Never;
        grid.Bake();
        Equal((2, true, Diagonals.Never), (made, first.IsDisposed, grid.Map.GetProfile(0).Diagonals));
    }

    public static void BadColliderSettingsAreNamed()
    {
        void Bad(string words, Action<WayfieldGrid> spoil)
        {
            WayfieldGrid grid = Yard();
            spoil(grid);
            Refuses(words, grid.Bake);
        }
        Bad("Plane to XY", grid => grid.Source = GridSource.Colliders2D);
        Bad("Cell Size", grid => grid.Colliders.CellSize = float.NaN);
        Bad("Size", grid => grid.Colliders.Size = new Vector2Int(0, 4));
        Bad("too large", grid => grid.Colliders.Size = new Vector2Int(100000, 100000));
        Bad("Inset", grid => grid.Colliders.Inset = 0.5f);
        Bad("Top", grid => grid.Colliders.Top = 0);
    }

    public static void FencesBetweenTilesOfEachShapeAreThinWalls()
    {
        foreach ((Layout layout, bool swapsAxes) in new[] { (Layout.Rectangle, true), (Layout.Isometric, false), (Layout.Hexagon, false), (Layout.Hexagon, true) })
        {
            WayfieldGrid grid = Tiled(out Tilemap ground, out Tilemap walls);
            (ground.cellLayout, ground.SwapsAxes, walls.cellLayout, walls.SwapsAxes) = (layout, swapsAxes, layout, swapsAxes);
            for (int index = 0; index < 49; index++)
            {
                ground.SetTile(new Vector3Int((index % 7) - 3, (index / 7) - 3, 0), Plain);
            }
            grid.Tilemaps.Walls = 1;
            var fence = Add<BoxCollider2D>(0.2f, 0.2f);
            for (int turn = 0; turn < 2; turn++)
            {
                fence.size = turn == 0 ? new Vector2(0.02f, 50) : new Vector2(50, 0.02f);
                grid.Bake();
                Cell corner = grid.WorldToCell(ground.CentreOf(-3, -3));
                for (int index = 0; index < 49; index++)
                {
                    Vector3 centre = ground.CentreOf((index % 7) - 3, (index / 7) - 3);
                    bool isSameSide = centre[turn] < 0.2f == ground.CentreOf(-3, -3)[turn] < 0.2f;
                    Cell cell = grid.WorldToCell(centre);
                    Equal((1, isSameSide), ((int)grid.Map.GetTerrain(cell), grid.Map.IsReachable(corner, cell)));
                }
            }
            ClearScene();
        }
    }

    public static void BakingBoxesGivesWhatAWholeBakeGives()
    {
        var random = new Random(4);
        float Upto(float most) => (float)random.NextDouble() * most;
        (WayfieldGrid parts, WayfieldGrid whole) = (Yard(), Yard());
        parts.Colliders.Layers.Add(new ColliderTerrain { Mask = 1 << 3, Terrain = 4 });
        whole.Colliders.Layers = parts.Colliders.Layers;
        var floor = Add<Collider>(10, -0.5f, 10);
        (floor.transform.localScale, floor.gameObject.layer) = (new Vector3(18, 1, 18), 3);
        parts.Bake();
        var boxes = new List<Collider>();
        for (int round = 0; round < 40; round++)
        {
            bool isFence = round % 2 == 0;
            var box = Add<Collider>(isFence ? random.Next(20) : Upto(20), 0, Upto(20));
            (box.transform.localScale, box.gameObject.layer) = (new Vector3(isFence ? 0.05f : Upto(4), Upto(3), Upto(4)), round % 3 == 0 ? 3 : 0);
            boxes.Add(box);
            parts.Bake(box.bounds);
            if (round % 4 == 3)
            {
                Collider gone = boxes[random.Next(boxes.Count)];
                gone.enabled = false;
                parts.Bake(gone.bounds);
            }
            whole.Clear();
            Equal(whole.Map.ContentHash, parts.Map.ContentHash);
        }
    }

    private static WayfieldGrid Tiled(out Tilemap ground, out Tilemap walls)
    {
        (ground, walls) = (Add<Tilemap>(), Add<Tilemap>());
        var grid = Add<WayfieldGrid>();
        grid.Tilemaps.Layers.Add(new TilemapTerrain { Tilemap = ground, Terrain = 1 });
        grid.Tilemaps.Layers.Add(new TilemapTerrain { Tilemap = walls, Terrain = 0 });
        return grid;
    }
}
