#nullable enable
using System;
using System.Linq;
using System.Threading;
using static Wayfield.Tests.Assert;

namespace Wayfield.Tests
{
    internal static class MapTests
    {
        public static void OptionsPlaceTheMapAndItsFloors()
        {
            using var map = new Map(8, 4, new MapOptions { Origin = new Cell(-2, 0), CellWidth = 2, WorldOrigin = new(10, 0) });
            Equal(new CellRect(-2, 0, 8, 4), map.Bounds);
            Equal(new WorldPoint(13, 5), map.CellToWorld(new Cell(1, 2)));
            Equal(new Cell(-1, 0), map.WorldToCell(new WorldPoint(9, 1)));
            map[1, 1] = 7;
            map.Scroll(1, 0, 5);
            Equal((7, 5), (map[0, 1], map[5, 1]));
            map.SetLayout(new MapLayout { CellWidth = 4 });
            Equal(4, map.GetLayout().CellWidth);
            var attic = new CellRect(4, 0, 2, 2);
            Equal(1, map.AddFloor(attic, new MapLayout { WorldOrigin = new(100, 0) }));
            Equal((attic, 1, 2), (map.GetFloorBounds(1), map.GetFloorAt(new Cell(5, 1)), map.Info.FloorCount));
            var (cells, points) = (new[] { new Cell(5, 1) }, new WorldPoint[1]);
            map.CellsToWorld(cells, points);
            Equal(new WorldPoint(101.5f, 1.5f), points[0]);
            map.WorldToCells(new[] { new WorldPoint(100, 0) }, cells, floor: 1);
            Equal(new Cell(4, 0), cells[0]);
            using var hexes = new Map(2, 2, new MapOptions { Tiling = Tiling.HexOddRows });
            Equal(Tiling.HexOddRows, hexes.Info.Tiling);
        }

        public static void PlanesGoInAndOut()
        {
            using var map = Map.FromRows("≈.~", new LegendEntry[] { new('≈', 9), new('.', 1), new('~', 4) });
            var (terrain, heights, tags) = (new byte[3], new short[3], new uint[3]);
            CellRect all = map.Bounds, last = new Cell(2, 0);
            map.GetTerrain(all, terrain);
            Items("9 1 4", terrain);
            map.SetTerrain(all, new byte[] { 2, 3, 4 });
            map.FillTerrain(last, 8);
            map.GetTerrain(all, terrain);
            Items("2 3 8", terrain);
            map.SetHeights(all, new short[] { -1, 2, 3 });
            map.FillHeights(last, -8);
            map.GetHeights(all, heights);
            Items("-1 2 -8", heights);
            map.SetTags(all, new uint[] { 1, 3, 3 });
            map.FillTags(last, 16);
            map.PaintTags(Shape.Circle(Scenes.Centre(1, 0), 0.2f), add: 4, clear: 1);
            map.GetTags(all, tags);
            Items("1 6 16", tags);
            Fails(ErrorCode.BufferTooSmall, () => map.GetTags(all, new uint[2]));
            using var published = Map.FromMovingAI("type octile\nheight 1\nwidth 2\nmap\n.@\n");
            Equal((1, 0), (published[0, 0], published[1, 0]));
        }

        public static void ProfilesReadBack()
        {
            using var map = new Map(4, 4);
            map.SetProfile(2, new Profile { Costs = { [5] = 2.5f }, BlockUnlisted = true, BodySize = 2, MaxStepUp = 0, DescentCost = 3 });
            Profile read = map.GetProfile(2);
            Equal((2.5f, Profile.Blocked, 2, 0f, 3f), (read.Costs[5], read.Costs[1], read.BodySize, read.AscentCost, read.DescentCost));
            Equal<(int?, int?)>((0, null), (read.MaxStepUp, read.MaxStepDown));
            ulong hash = map.ContentHash;
            map.SetProfile(0, new Profile());
            Equal(hash, map.ContentHash);
        }

        public static void EdgesAndLinksChangePaths()
        {
            using var map = new Map(4, 1);
            using var query = new Query();
            Cell a = new(0, 0), b = new(1, 0), c = new(2, 0), d = new(3, 0);
            map.SetEdge(a, b, EdgeKind.Forward);
            map.SetEdges(new[] { new CellEdge(b, c) });
            Equal(EdgeKind.Backward, map.GetEdge(b, a));
            CellEdge[] edges = { new(b, c, EdgeKind.Open), new(c, d) };
            map.GetEdges(edges);
            Items("Wall Open", edges.Select(edge => edge.Kind));
            LinkId link = map.AddLink(new Link(b, d, 5) { UserId = 77 });
            Equal((6.0, 77ul), (query.FindPath(map, a, d).Cost, query.Links.ToArray().Single().UserId));
            map.SetLink(link, new Link(a, d) { TwoWay = true });
            Equal(1, query.FindPath(map, d, a).Cost);
            map.SetLinkEnabled(link, false);
            True(map.GetLink(link) is { Disabled: true, TwoWay: true } && map.Links.ToArray().Single() == link);
            map.RemoveLink(link);
            Fails(ErrorCode.InvalidHandle, () => map.GetLink(link));
        }

        public static void ShapesCoverTheirCells()
        {
            using var map = new Map(8, 8);
            Cell[]? buffer = null;
            Cell[] Under(Shape shape) => map.GetShapeCells(shape, ref buffer).ToArray();
            Items("(1, 2) (2, 2)", Under(Shape.Rectangle(new(1, 2), new(2, 1))));
            Items("(1, 1) (1, 2)", Under(Shape.Box(new(1.5f, 2), new(2, 1), new(0, 1))));
            Items("(0, 3) (1, 3)", Under(Shape.Segment(Scenes.Centre(0, 3), Scenes.Centre(1, 3))));
            WorldPoint[] corners = { new(0, 0), new(2, 0), new(0, 2) };
            var triangle = Shape.Polygon(corners, new ShapePose(new(4, 4)));
            Items("(4, 4) (5, 4) (4, 5)", Under(triangle));
            map.PaintTerrain(triangle, 6);
            Equal((6, 1), (map[5, 4], map[5, 5]));

            ObstacleId id = map.AddObstacle(triangle, new ObstacleOptions { UserId = 5 });
            map.MoveObstacle(id, default);
            Equal(0, map.GetRegion(default));
            map.MoveObstacles(new[] { id }, new[] { new ShapePose(new(2, 0)) });
            (Shape shape, ObstacleOptions options) = map.GetObstacle(id);
            Items("(2, 0) (3, 0) (2, 1)", Under(shape));
            Equal(5ul, options.UserId);
            map.SetObstacle(id, Shape.Circle(Scenes.Centre(0, 0), 0.2f), new ObstacleOptions { AddedCost = 2 });
            float[] costs = new float[2];
            map.GetCosts(new CellRect(0, 0, 2, 1), costs);
            Items("3 1", costs);
            map.RemoveObstacle(map.Obstacles.ToArray().Single());
            Equal(0, map.Obstacles.Count);
        }

        public static void FootprintsFitOnFreeTiles()
        {
            using var map = new Map(8, 2);
            TaskGridId grid = map.AddTaskGrid(2, userId: 9);
            True(map.GetTaskGridInfo(grid) is { TileSize: 2, UserId: 9, Bounds: { Width: 4 } });
            byte[] marks = { 3, 0, 0, 0 };
            map.SetTiles(grid, new CellRect(0, 0, 4, 1), marks);
            map.MarkTiles(grid, new Cell(0, 0), add: 4, clear: 1);
            map.GetTiles(grid, new CellRect(0, 0, 4, 1), marks);
            Items("6 0 0 0", marks);
            var house = new Footprint(2, 1);
            bool[] fits = new bool[3];
            map.CanPlace(grid, house, new Cell[] { new(0, 0), new(2, 0), new(3, 0) }, fits);
            Items("False True False", fits);
            True(map.CanPlace(grid, house, new Cell(1, 0)));
            Equal(new Cell(1, 0), map.FindNearestPlace(grid, house, default));
            Equal(null, map.FindNearestPlace(grid, house, default, maxDistance: 0));
            map.RemoveTaskGrid(map.TaskGrids.ToArray().Single());
            Fails(ErrorCode.InvalidHandle, () => map.GetTaskGridInfo(grid));
        }

        public static void SavesLoadAndBadOnesSayWhy()
        {
            using Map map = Scenes.Room();
            byte[] bytes = map.Save(), roomy = new byte[10_000];
            True(map.Save(ref roomy).SequenceEqual(bytes));
            using var loaded = Map.Load(bytes);
            Equal(map.ContentHash, loaded.ContentHash);
            Fails(ErrorCode.Truncated, () => Map.Load(bytes.AsSpan(0, bytes.Length - 1)));
            Fails(ErrorCode.OverBudget, () => Map.Load(bytes, memoryBudget: 1));
            bytes[bytes.Length / 2] ^= 1;
            Fails(ErrorCode.Corrupted, () => Map.Load(bytes));
        }

        public static void IndexesTakeAndGiveBackMemory()
        {
            using var map = new Map(40, 40, new MapOptions { Unprepared = true });
            map.Refresh();
            long bare = map.GetMemoryInfo().FastIndexes;
            map.Prepare();
            True(map.GetMemoryInfo().FastIndexes > bare && map.GetMemoryInfo().Total > map.GetMemoryInfo().FastIndexes);
            map.Release();
            Equal(bare, map.GetMemoryInfo().FastIndexes);
            map.SetMemoryBudget(1 << 30);
            Equal(1 << 30, map.GetMemoryInfo().Budget);
        }

        public static void GroupsShowWholeOrNotAtAll()
        {
            using Map map = Scenes.Room();
            using (EditGroup outer = map.BeginGroup())
            {
                map[2, 3] = 0;
                True(map.IsReachable(Scenes.Start, Scenes.End));
                var other = new Thread(() => Fails(ErrorCode.Busy, () => map[0, 0] = 2));
                other.Start();
                other.Join();
                using (EditGroup inner = map.BeginGroup())
                {
                    map[0, 1] = 5;
                    EditGroup copy = inner;
                    copy.Commit();
                }
                using (map.BeginGroup())
                {
                    map[0, 1] = 9;
                }
                outer.Commit();
            }
            Equal((false, 5), (map.IsReachable(Scenes.Start, Scenes.End), map[0, 1]));
            Fails(ErrorCode.OutOfBounds, () =>
            {
                using EditGroup group = map.BeginGroup();
                map[0, 1] = 6;
                map[99, 0] = 1;
                group.Commit();
            });
            Throws<InvalidOperationException>(() =>
            {
                using EditGroup outer = map.BeginGroup();
                map[0, 1] = 7;
                map.BeginGroup();
                outer.Commit();
            });
            Equal(5, map[0, 1]);
            using (map.BeginGroup())
            {
                map.Dispose();
            }
        }
    }
}
