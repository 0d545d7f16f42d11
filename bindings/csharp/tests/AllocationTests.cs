#nullable enable
using System;
using System.Threading;
using static Wayfield.Tests.Assert;

namespace Wayfield.Tests
{
    internal static class AllocationTests
    {
        public static void WarmQueriesAllocateNothing()
        {
            using Map map = Scenes.Room();
            using var query = new Query();
            var request = new PathRequest(Scenes.Start, new[] { new Goal(Scenes.End) }) { Avoid = new[] { new Cell(1, 1) } };
            using InfluenceLayer first = new(map), second = new(map);
            PathRequest[] requests =
            {
                request,
                new(Scenes.End, Scenes.Start),
                new(Scenes.End, Scenes.Start) { Influence = first },
                new(Scenes.End, Scenes.Start) { Influence = second },
            };
            var (infos, errors, answers) = (new PathInfo[4], new ErrorCode[4], new bool[2]);
            Cell[] cells = new Cell[2], ends = { Scenes.Start, Scenes.End };
            Equal(0, BytesIn1000(() =>
            {
                query.FindPath(map, Scenes.Start, Scenes.End);
                query.Cells.Read(ref cells);
                query.FindPath(map, request);
                query.Positions.CopyTo(stackalloc WorldPoint[32]);
                query.FindPaths(map, requests, infos, errors);
                query.FindRange(map, Scenes.Start, 2);
                map.AreReachable(Scenes.Start, ends, answers);
                map.FloodFill(Scenes.Start, ref cells);
            }));
        }

        public static void WarmFramesAllocateNothing()
        {
            using Map map = Scenes.Room();
            using var query = new Query();
            using var path = new WorldPath();
            using var follower = new Follower();
            using var field = new FlowField(map, Scenes.End);
            using var crowd = new Crowd();
            ObstacleId crate = map.AddObstacle(Shape.Circle(Scenes.Centre(4, 3), 0.2f));
            AgentId agent = crowd.Add(map, new AgentOptions(Scenes.Centre(0, 0), 0.3f, 1));
            Follower[] followers = { follower };
            var (distances, positions) = (new float[1], new WorldPoint[1]);
            Equal(0, BytesIn1000(() =>
            {
                using (EditGroup group = map.BeginGroup())
                {
                    map.MoveObstacle(crate, new ShapePose(Scenes.Centre(4, 3)));
                    group.Commit();
                }
                query.FindSmoothPath(map, new SmoothRequest(Scenes.Centre(0, 0), Scenes.Centre(4, 0)), path);
                follower.SetPath(path);
                follower.Move(1);
                Follower.MoveEach(followers, distances, positions);
                field.Update(map);
                field.Sample(positions[0]);
                crowd.Order(map, agent, AgentOrder.Follow(field));
                crowd.Step(map, 0.01f);
                crowd.Positions.Read(ref positions);
                WorkerPool.Advance(1);
            }));
        }

        public static void WarmFramesOnALevelAllocateNothing()
        {
            using LevelGeometry geometry = Scenes.Bridge();
            using Map map = Scenes.Baked(geometry);
            using var query = new Query();
            using var path = new WorldPath();
            using var follower = new Follower();
            using var crowd = new Crowd();
            WorldPoint3 start = new(2, 0, 8), goal = new(6, 1, 8);
            using var field = new FlowField(map, map.Locate(goal).Cell);
            AgentId agent = crowd.Add3D(map, new AgentOptions(default, 0.2f, 1), start);
            Follower[] followers = { follower };
            var (points, found) = (new WorldPoint3[1], new AgentId[1]);
            Equal(0, BytesIn1000(() =>
            {
                map.CellToWorld3D(map.Locate(start).Cell);
                map.GetGroundHeight(goal);
                map.CastRay3D(start, goal);
                query.FindSmoothPath(map, SmoothRequest.In3D(start, goal), path);
                path.Drape(map, ref points);
                follower.SetPath(path);
                follower.Reacquire3D(query, map, start);
                Follower.GetPositions3D(followers, map, points);
                field.Sample3D(start);
                crowd.Place3D(map, agent, start);
                crowd.Order3D(map, agent, goal, AgentOrder.GoTo(default));
                crowd.Step(map, 0.01f);
                crowd.Positions3D.Read(ref points);
                crowd.GetPath3D(map, agent, ref points);
                crowd.Find3D(new AgentSearch(1), start, ref found);
            }));
        }

        public static void TheCounterSeesAnAllocation()
        {
            object? kept = null;
            True(BytesIn1000(() => kept = new object()) >= 1000 && kept != null);
        }

        private static long BytesIn1000(Action work)
        {
            // Collections and finalisers that earlier tests caused could trim the pools of arrays.
            GC.Collect();
            GC.WaitForPendingFinalizers();
            work();
            work();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int round = 0; round < 1000; round++)
            {
                work();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
