#nullable enable
using System;
using System.Linq;
using static Wayfield.Tests.Assert;

namespace Wayfield.Tests
{
    internal static class PathTests
    {
        private static readonly Cell Start = Scenes.Start, End = Scenes.End;

        public static void AGoalSetIsEditedAndGivesItsNearest()
        {
            using var map = new Map(12, 1);
            using var query = new Query();
            using var goals = new GoalSet();
            goals.Insert(7, new Goal(new CellRect(9, 0, 1, 1)));
            goals.Insert(new uint[] { 8, 9, 10 }, new[] { 4, 1, 2 }.Select(x => new Goal(new CellRect(x, 0, 1, 1))).ToArray());
            goals.Remove(9);
            goals.Remove(new uint[] { 10 });
            True(goals.Ids.ToArray().SequenceEqual(new uint[] { 7, 8 }) && goals.Handle.id != 0);
            var infos = new PathInfo[3];
            True(query.FindNearestGoals(map, new PathRequest { GoalSet = goals }, infos) == 2);
            True(infos[0].GoalIndex == 8 && infos[0].Cost == 4 && infos[1].GoalIndex == 7 && infos[1].Cost == 9);
        }

        public static void CostsMatchAPlainRelaxation()
        {
            const int Side = 12;
            var random = new Random(1);
            byte[] terrain = Enumerable.Range(0, Side * Side).Select(at => (byte)random.Next(at == 0 ? 1 : 0, 5)).ToArray();
            double[] costs = terrain.Select((_, at) => at == 0 ? 0 : double.PositiveInfinity).ToArray();
            for (int step = 0; step < costs.Length * costs.Length; step++)
            {
                int at = step % costs.Length;
                int[] sides = { at % Side > 0 ? at - 1 : -1, at % Side < Side - 1 ? at + 1 : -1, at - Side, at + Side };
                foreach (int from in sides.Where(from => from >= 0 && from < costs.Length && terrain[at] > 0))
                {
                    costs[at] = Math.Min(costs[at], costs[from] + terrain[at]);
                }
            }
            using var map = new Map(Side, Side, new MapOptions { Diagonals = Diagonals.Never });
            using var query = new Query();
            map.SetTerrain(map.Bounds, terrain);
            True(costs.Count(double.IsFinite) > 50);
            for (int at = 0; at < costs.Length; at++)
            {
                Equal(costs[at], query.FindPath(map, new PathRequest(Start, new Cell(at % Side, at / Side)) { Mode = PathMode.Optimal }).Cost);
            }
        }

        public static void TheRulesOfAMoveCount()
        {
            using var map = new Map(3, 3);
            using var query = new Query();
            map.SetProfile(0, new Profile { DiagonalCost = DiagonalCost.One });
            Equal(DiagonalCost.One, map.GetProfile(0).DiagonalCost);
            Cell[] line = { new Cell(0, 1), new Cell(1, 0) }, middle = { new Cell(1, 1) };
            var corner = new Cell(2, 2);
            Equal(2, query.FindPath(map, new PathRequest(default, corner) { Avoid = line }).Cost);
            Equal(PathOutcome.Unreachable, query.FindPath(map, new PathRequest(default, corner) { Avoid = line, BlockCorners = true }).Outcome);
            Equal(PathOutcome.Unreachable, query.FindPath(map, new PathRequest(default, corner) { Avoid = line, Zones = middle }).Outcome);
            Equal(3, query.FindRange(map, new RangeRequest(default, 1) { PassOnly = middle }).CellCount);
            Equal(1, query.FindRange(map, new RangeRequest(default, 9) { Avoid = line, BlockCorners = true }).CellCount);
        }

        public static void EachPartOfARequestCounts()
        {
            using Map map = Scenes.Room();
            using var query = new Query();
            var plain = new PathRequest(Start, End);
            PathOutcome Outcome(PathRequest request) => query.FindPath(map, request).Outcome;
            Near(Scenes.Detour, query.EstimatePath(map, plain).Cost);
            Equal(4, query.FindPath(map, Start, End, Scenes.Ghost).Cost);
            Items("(0.5, 0.5) (4.5, 0.5)", query.TurningPositions.ToArray());
            Equal(PathOutcome.OverCeiling, Outcome(new(Start, End) { Ceiling = 0 }));
            Equal(PathOutcome.Unreachable, Outcome(new(Start, End) { Avoid = new[] { new Cell(2, 3) } }));
            Equal(PathOutcome.Partial, Outcome(new(Start, End) { TrialWalls = new[] { new CellRect(2, 3, 1, 1) }, AllowPartial = true }));
            Equal(PathOutcome.StartBlocked, Outcome(new(new Cell(2, 0), End)));
            Equal(PathOutcome.Found, Outcome(new(new Cell(2, 0), End) { Escape = true }));
            Equal(PathOutcome.GoalBlocked, Outcome(new(Start, Array.Empty<Goal>())));
            Equal(PathOutcome.Found, Outcome(new(Start, End) { Goals = null }));
            map.FillTags(new Cell(0, 3), 2);
            PathInfo nearest = query.FindPath(map, new PathRequest(Start, new[] { Goal.Beside(End), Goal.Tagged(2) }));
            Equal((1, new Cell(0, 3)), (nearest.GoalIndex, nearest.End));
            using var layer = new InfluenceLayer(map);
            layer[4, 0] = 5;
            Near(Scenes.Detour + 10, query.FindPath(map, new PathRequest(Start, End) { Influence = layer, InfluenceScale = 2 }).Cost);
            Near(Scenes.Detour + 5, query.FindPath(map, new PathRequest(Start, End) { Influence = layer }).Cost);
            Near(Scenes.Detour, query.FindPath(map, new PathRequest(Start, End) { Influence = layer, InfluenceScale = 0 }).Cost);
            Near(Scenes.Detour, query.FindPath(map, new PathRequest(Start, End) { Search = new SearchOptions(SearchAlgorithm.Dijkstra) { RecordVisited = true } }).Cost);
            Equal(Start, query.VisitedCells.ToArray()[0]);
            Equal(PathOutcome.OverLimit, query.FindPath(map, new PathRequest(Start, End) { Search = new SearchOptions(SearchAlgorithm.AStar) { WorkLimit = 1 } }).Outcome);
            query.SetCache(4);
            plain.Mode = PathMode.Optimal;
            True(query.FindPath(map, plain).Expanded > 0 && query.FindPath(map, plain).Expanded == 0);
        }

        public static void RangesAndBatches()
        {
            using Map map = Scenes.Room();
            using var query = new Query();
            Equal(2, query.FindRange(map, new RangeRequest(Start, 1) { Avoid = new[] { new Cell(0, 1) } }).CellCount);
            Equal(2, query.FindRange(map, Start, 1, avoid: new[] { new Cell(1, 0) }).CellCount);
            Items("0 1", query.Range.ToArray().Select(cell => cell.Cost));
            Equal(2, query.SelectRangePath(new Cell(0, 1)).CellCount);

            // More lists than the first table of pins holds.
            PathRequest[] requests = Enumerable.Range(0, 40)
                .Select(at => new PathRequest(Start, new[] { new Goal(new Cell(0, at % 5)) }) { Avoid = new[] { End } })
                .ToArray();
            var (infos, errors) = (new PathInfo[40], new ErrorCode[40]);
            query.FindPaths(map, requests, infos, errors);
            for (int at = 0; at < 40; at++)
            {
                Equal(at % 5 == 4 ? (ErrorCode.OutOfBounds, 0) : (ErrorCode.None, at % 5), (errors[at], infos[at].Cost));
            }
            query.Select(1);
            Items("(0, 0) (0, 1)", query.Cells.ToArray());
            Fails(ErrorCode.OutOfBounds, () => query.Select(4));
        }

        public static void GraphsAreBuiltSearchedAndSaved()
        {
            using var graph = new WaypointGraph();
            using var query = new Query();
            graph.SetNodes(new WaypointNode[] { new(0, new WorldPoint(0, 0)), new(1, new WorldPoint(3, 4)) { Tags = 1 }, new(2) });
            graph.SetEdges(new WaypointEdge[] { new(0, 1, twoWay: true), new(1, 2) { Cost = 0 }, new(0, 2) { Cost = 9 } });
            Equal((null, new WorldPoint(3, 4)), (graph.GetNode(2).Position, graph.Nodes.ToArray()[1].Position));
            Equal(5, query.FindGraphPath(graph, new GraphRequest(0, 2) { Search = new SearchOptions(SearchAlgorithm.Dijkstra) { RecordVisited = true } }).Cost);
            Items("0 1 2", query.Nodes.ToArray());
            Equal(0, query.VisitedNodes.ToArray()[0]);
            Equal(9, query.FindGraphPath(graph, new GraphRequest { Goals = new[] { 2 }, Avoid = new[] { 1 } }).Cost);
            Equal(6, query.FindGraphPath(graph, new GraphRequest { StartPosition = new WorldPoint(-1, 0), GoalTags = 1 }).Cost);
            Equal((0, 1), (graph.FindNearestNode(default), graph.FindNearestNode(default, new NodeFilter { Tags = 1 })));
            Equal(WaypointGraph.NoNode, graph.FindNearestNode(default, floor: 1));
            graph.BuildTable();
            True(graph.GetInfo().HasTable);
            graph.ReleaseTable();
            True(!graph.GetInfo().HasTable);
            using var loaded = WaypointGraph.Load(graph.Save());
            WaypointEdge[]? edges = null;
            Items("5 9", loaded.GetEdges(0, ref edges).ToArray().Select(edge => edge.Cost));
            loaded.RemoveEdges(new[] { new WaypointEdge(0, 1) });
            loaded.RemoveNodes(new[] { 2 });
            Equal(1, loaded.Edges.ToArray().Single().From);
        }

        public static void MeshesAndVisibilityGraphsAgreeWithGeometry()
        {
            using Map map = Scenes.Room();
            using var query = new Query();
            WorldPoint from = Scenes.Centre(0, 0), to = Scenes.Centre(4, 0);
            double taut = 1 + (2 * Math.Sqrt(8.5));
            map.PrepareMesh();
            Near(taut, query.FindMeshPath(map, from, to).Cost);
            Near(4, query.FindMeshPath(map, from, to, Scenes.Ghost).Cost);
            Near(4, query.FindMeshPath(map, new MeshRequest(from, to) { Profile = Scenes.Ghost }).Cost);
            ulong[] polygons = new ulong[2];
            map.GetMeshPolygons(new[] { from, Scenes.Centre(2, 0) }, polygons);
            MeshSide[]? sides = null;
            True(polygons[1] == 0 && map.GetMeshSides(map.Bounds, ref sides).ToArray().Any(side => side.Polygon == polygons[0]));
            long held = map.GetMemoryInfo().Total;
            map.ReleaseMesh();
            True(map.GetMemoryInfo().Total < held);

            var request = new GraphRequest { StartPosition = from, GoalPosition = to };
            using var corners = WaypointGraph.VisibilityFromMap(map);
            using var wall = WaypointGraph.VisibilityFromPolygons(new WorldPoint[] { new(2, -9), new(3, -9), new(3, 3), new(2, 3) }, new[] { 4 });
            Near(taut, query.FindGraphPath(corners, request).Cost);
            Near(taut, query.FindGraphPath(wall, request).Cost);
            using var flooded = WaypointGraph.FromMap(map, Start, spacing: 2);
            request.Map = map;
            True(query.FindGraphPath(flooded, request) is { HasPath: true } found && found.Cost > taut - 0.01);
        }
    }
}
