#nullable enable
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;
using static Wayfield.Tests.Assert;

namespace Wayfield.Tests
{
    internal static unsafe class InteropTests
    {
        public static void StructsInSpansAreNothingButTheirCForm()
        {
            MethodInfo[] methods = typeof(Map).Assembly.GetExportedTypes().SelectMany(type => type.GetMethods()).ToArray();
            Type[] items = methods
                .SelectMany(method => method.GetParameters().Select(parameter => parameter.ParameterType).Append(method.ReturnType))
                .Where(type => type.IsGenericType && (type.Name.Contains("Span") || type.Name.Contains("Memory") || type.Name.Contains("Listing")))
                .Select(type => type.GetGenericArguments()[0])
                .Where(type => type.IsValueType && !type.IsPrimitive && !type.IsGenericParameter && !Layout.IsRaw(type))
                .Where(type => type != typeof(PathRequest)) // It is converted, not cast.
                .Distinct()
                .ToArray();
            True(items.Length > 20);
            foreach (Type type in items)
            {
                Type inner = Layout.Fields(type).Single().FieldType;
                True(type.IsEnum ? inner == typeof(int) : Layout.IsRaw(inner), type.Name);
                Equal(Layout.ManagedSize(inner), Layout.ManagedSize(type));
            }
        }

        public static void ImportsTakeOnlyWhatBurstCanPass()
        {
            static bool IsNumber(Type type) => type.IsPrimitive && type != typeof(bool) && type != typeof(char);
            MethodInfo[] imports = typeof(NativeMethods).GetMethods(BindingFlags.Public | BindingFlags.Static);
            True(imports.Length > 200);
            foreach (MethodInfo import in imports)
            {
                foreach (Type type in import.GetParameters().Select(parameter => parameter.ParameterType).Append(import.ReturnType))
                {
                    True(type.IsPointer || IsNumber(type) || Layout.Fields(type).Single().FieldType == typeof(ulong), import.Name);
                }
            }
            Marshal.PrelinkAll(typeof(NativeMethods));
        }

        public static void RawCallsWorkOnOwnersHandles()
        {
            using Map map = Scenes.Room();
            var cell = new Cell(2, 1);
            byte terrain = 9;
            Equal(WF_OK, wf_map_get_cell(map.Handle, &cell, &terrain));
            Equal(0, terrain);
            Fails(ErrorCode.InvalidHandle, () => WayfieldException.ThrowIfFailed(wf_map_refresh(default)));
        }

        public static void ErrorsCarryTheNativeMessage()
        {
            using Map map = Scenes.Room();
            WayfieldException error = Throws<WayfieldException>(() => map[7, 9] = 1);
            Equal(ErrorCode.OutOfBounds, error.Code);
            True(error.Message.Contains("(7, 9)") && error.Message.Contains("WF_ERROR_OUT_OF_BOUNDS"), error.Message);
            True(Throws<WayfieldException>(() => Map.FromRows("..\n.≈")).Message.Contains('≈'));
        }

        public static void BadSpansAndNullsNeverReachC()
        {
            using Map map = Scenes.Room();
            using var query = new Query();
            using var field = new FlowField(map, Scenes.End);
            using var layer = new InfluenceLayer(map);
            using var crowd = new Crowd();
            using var graph = new WaypointGraph();
            using var cache = new FieldCache(0);
            using var follower = new Follower();
            var cells = new Cell[2];
            var points = new WorldPoint[2];
            Action[] calls =
            {
                () => map.WorldToCells(points, new Cell[1]),
                () => map.CellsToWorld(cells, new WorldPoint[1]),
                () => map.MoveObstacles(new ObstacleId[2], new ShapePose[1]),
                () => map.CanPlace(default, default, cells, new bool[1]),
                () => map.AreReachable(default, cells, new bool[1]),
                () => map.Sees(cells, new Cell[1], new bool[2]),
                () => map.Sees(points, points, new bool[1]),
                () => map.CastRays(points, points, new RayHit[1]),
                () => map.GetMeshPolygons(points, new ulong[1]),
                () => map.SetMemoryBudget(-1),
                () => map.SetProfile(1, new Profile { MaxStepUp = -1 }),
                () => query.FindPaths(map, new PathRequest[2], new PathInfo[1], new ErrorCode[2]),
                () => query.FindPaths(map, new PathRequest[2], new PathInfo[2], new ErrorCode[1]),
                () => query.FindPath(null!, default),
                () => field.GetNext(cells, cells),
                () => field.GetNext(cells, new Cell[1]),
                () => field.Sample(points, new FlowSample[1]),
                () => _ = new FlowField(map, new FieldOptions(cells) { GoalCosts = new float[1] }),
                () => _ = new FlowField(map, new FieldOptions(cells) { AreaCosts = new float[1] }),
                () => cache.GetNext(map, default, cells, cells),
                () => cache.Sample(map, default, points, new FlowSample[1]),
                () => layer.Combine(default, new[] { layer, layer }, new float[1]),
                () => layer.Combine(default, new InfluenceLayer[1], new float[1]),
                () => layer.GetGradients(map, cells, new WorldPoint[1]),
                () => graph.FindNearestNode(points, new int[1]),
                () => crowd.Add(map, new AgentOptions[2], new AgentId[1]),
                () => crowd.Set(map, new AgentId[2], new AgentOptions[1]),
                () => crowd.Order(map, new AgentId[2], new WorldPoint[1], default),
                () => crowd.Place(new AgentId[1], points),
                () => crowd.FindNearest(default, points, new AgentId[1]),
                () => crowd.FindNearest(default, new AgentId[2], new AgentId[1]),
                () => crowd.Save(new CrowdInputs { Maps = new Map[1] }),
                () => crowd.CopyFrom(null!),
                () => Follower.MoveEach(new[] { follower }, default, points),
                () => Follower.MoveEach(new[] { follower }, new float[1], default),
                () => _ = new SearchOptions { WorkLimit = -1 },
            };
            Array.ForEach(calls, call => Throws<ArgumentException>(call));
        }

        public static void ListsComeOutInEveryForm()
        {
            using Map map = Scenes.Room();
            using var query = new Query();
            Fails(ErrorCode.NoResult, () => query.Cells.ToArray());
            query.FindPath(map, Scenes.Start, new Cell(0, 2));
            Equal(3, query.Cells.Count);
            Items("(0, 0) (0, 1) (0, 2)", query.Cells.ToArray());
            Span<Cell> room = stackalloc Cell[4];
            Equal(3, query.Cells.CopyTo(room));
            Equal(new Cell(0, 2), room[2]);
            Fails(ErrorCode.BufferTooSmall, () => query.Cells.CopyTo(new Cell[2]));
            Fails(ErrorCode.BufferTooSmall, () => query.Cells.CopyTo(default));
            Cell[] buffer = new Cell[1];
            Equal(3, query.Cells.Read(ref buffer).Length);
            Cell[] grown = buffer;
            Equal(2, query.TurningPoints.Read(ref buffer).Length);
            True(ReferenceEquals(grown, buffer));
            Equal(0, query.Links.CopyTo(default));
            Equal(0, default(Listing<Cell>).ToArray().Length);
        }

        public static void TheLibraryDescribesItself()
        {
            Version version = WayfieldLibrary.Version;
            Equal((int)WF_VERSION, (version.Major * 10000) + (version.Minor * 100) + version.Build);
            CpuKernel best = WayfieldLibrary.Kernel;
            WayfieldLibrary.Kernel = CpuKernel.Portable;
            Equal(CpuKernel.Portable, WayfieldLibrary.Kernel);
            WayfieldLibrary.Kernel = best;
        }
    }
}
