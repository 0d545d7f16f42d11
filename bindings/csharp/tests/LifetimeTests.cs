#nullable enable
using System;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;
using static Wayfield.Tests.Assert;

namespace Wayfield.Tests
{
    internal static class LifetimeTests
    {
        public static void UseAfterDisposeThrows()
        {
            using Map map = Scenes.Room();
            foreach (NativeObject owner in OneOfEach(map))
            {
                owner.Dispose();
                owner.Dispose();
                EveryPlainMemberThrows(owner);
            }
            using var query = new Query();
            var layer = new InfluenceLayer(map);
            layer.Dispose();
            Throws<ObjectDisposedException>(() => query.FindPath(map, new PathRequest { Influence = layer }));
            Listing<LinkId> links = map.Links;
            map.Dispose();
            Throws<ObjectDisposedException>(() => links.ToArray());
            Throws<ObjectDisposedException>(() => query.FindPath(map, Scenes.Start, Scenes.End));
        }

        public static void AShutdownEndsOldOwnersAndSparesNewOnes()
        {
            NativeObject[] old = OneOfEach(Scenes.Room());
            Abandon();
            WayfieldLibrary.Shutdown();
            // These take the slots that the old ones had.
            using Map map = Scenes.Room();
            using var query = new Query();
            foreach (NativeObject owner in old)
            {
                EveryPlainMemberThrows(owner);
                owner.Dispose();
            }
            Collect();
            Near(Scenes.Detour, query.FindPath(map, Scenes.Start, Scenes.End).Cost);
        }

        public static void FinalisersFreeWhatIsForgotten()
        {
            wf_map[] forgotten = Abandon();
            Collect();
            // Mono scans conservatively, and so may keep a few.
            True(forgotten.Count(map => wf_map_refresh(map) == WF_ERROR_INVALID_HANDLE) >= forgotten.Length - 4);
        }

        public static void ACrowdKeepsTheFieldThatItFollows()
        {
            using var map = new Map(32, 1);
            using var crowd = new Crowd();
            AgentId agent = crowd.Add(map, new AgentOptions(Scenes.Centre(0, 0), 0.3f, 1));
            Task.Run(() => crowd.Order(map, agent, AgentOrder.Follow(new FlowField(map, new Cell(31, 0))))).Wait();
            Collect();
            crowd.Step(map, 0.1f);
            Equal(AgentState.Moving, crowd.GetInfo(agent).State);
        }

        public static void LoadedAndCopiedCrowdsKeepWhatTheyReferTo()
        {
            using var map = new Map(32, 1);
            Func<Crowd, CrowdInputs, Crowd>[] ways =
            {
                (crowd, _) => crowd,
                (crowd, inputs) => Crowd.Load(crowd.Save(inputs), inputs),
                (crowd, _) =>
                {
                    var copy = new Crowd();
                    copy.CopyFrom(crowd);
                    return copy;
                },
            };
            foreach (Func<Crowd, CrowdInputs, Crowd> way in ways)
            {
                (Crowd made, WeakReference[] used) = Task.Run(() =>
                {
                    var (crowd, known) = (new Crowd(), new Map(32, 1));
                    var (field, layer) = (new FlowField(map, new Cell(31, 0)), new InfluenceLayer(map));
                    AgentId agent = crowd.Add(map, new AgentOptions(Scenes.Centre(0, 0), 0.3f, 1));
                    crowd.SetKnowledge(map, agent, new AgentKnowledge { KnownMap = known, Influence = layer });
                    crowd.Order(map, agent, AgentOrder.Follow(field));
                    var inputs = new CrowdInputs { Fields = new[] { field }, Maps = new[] { known }, Influences = new[] { layer } };
                    return (way(crowd, inputs), new WeakReference[] { new(field), new(known), new(layer) });
                }).Result;
                Collect();
                True(used.All(owner => owner.IsAlive));
                made.Step(map, 0.1f);
                Items("Moving", made.States.ToArray());
                made.Dispose();
            }
        }

        public static void DisposingOfAMapInUseGivesAnError()
        {
            Map map = Scenes.Room();
            using var started = new ManualResetEventSlim();
            Task searches = Task.Run(() =>
            {
                using var query = new Query();
                while (query.FindPath(map, Scenes.Start, Scenes.End).HasPath)
                {
                    started.Set();
                }
            });
            True(started.Wait(60_000));
            map.Dispose();
            Exception? error = Throws<AggregateException>(searches.Wait).InnerException;
            True(error is ObjectDisposedException or WayfieldException { Code: ErrorCode.InvalidHandle });
        }

        private static NativeObject[] OneOfEach(Map map)
        {
            LevelGeometry geometry = Scenes.Bridge();
            using Map level = Map.CreateLevel(geometry);
            NativeObject[] owners =
            {
                Scenes.Room(), new Query(), new WorldPath(), new Follower(), new FlowField(map, Scenes.End),
                new FieldCache(1000), new InfluenceLayer(map), new WaypointGraph(), new Crowd(), new PathJob(map, default),
                new CellGroup(map),
                new FieldJob(map, new FieldOptions(new Cell[1])), new IndexJob(map), new GoalSet(),
                new FogOfWar(map), geometry, new BakeJob(level, geometry),
            };
            Equal(typeof(Map).Assembly.GetTypes().Count(type => type.IsSealed && type.IsSubclassOf(typeof(NativeObject))), owners.Length);
            return owners;
        }

        /// <summary>Calls each member whose arguments and result reflection can pass.</summary>
        private static void EveryPlainMemberThrows(NativeObject owner)
        {
            True(owner.IsDisposed);
            MethodInfo[] methods = owner.GetType().GetMethods(BindingFlags.Public | BindingFlags.Instance)
                .Where(method => method.DeclaringType!.IsSubclassOf(typeof(NativeObject)) && !method.ReturnType.IsByRefLike)
                .Where(method => method.GetParameters().All(parameter => parameter.ParameterType is { IsValueType: true, IsByRefLike: false }))
                .ToArray();
            True(methods.Length > 0);
            foreach (MethodInfo method in methods)
            {
                Exception error = Throws<TargetInvocationException>(() =>
                {
                    object? result = method.Invoke(owner, new object[method.GetParameters().Length]);
                    result?.GetType().GetProperty(nameof(Listing<int>.Count))?.GetValue(result);
                });
                True(error.InnerException is ObjectDisposedException, $"{method}: {error.InnerException}");
            }
        }

        private static wf_map[] Abandon() =>
            Task.Run(() => Enumerable.Range(0, 32).Select(_ => new Map(2, 2).Handle).ToArray()).Result;

        private static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
