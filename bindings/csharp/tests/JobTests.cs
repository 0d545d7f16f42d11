#nullable enable
using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Wayfield.Tests.Assert;

namespace Wayfield.Tests
{
    internal static class JobTests
    {
        private static readonly PathRequest Request = new(Scenes.Start, Scenes.End);

        public static void SlicesAnswerForTheMapWhereTheyBegan()
        {
            using Map map = Scenes.Room();
            using var query = new Query();
            using var path = new PathJob(map, Request);
            using var making = new FieldJob(map, new FieldOptions(new[] { Scenes.End }));
            using var index = new IndexJob(map, Scenes.Ghost);
            map[2, 3] = 0;
            Fails(ErrorCode.NoResult, () => path.Read(query));
            while (path.Advance(1).State == JobState.Running)
            {
                True(path.Info.Progress < 1);
            }
            Near(Scenes.Detour, path.Read(query).Cost);
            Equal(JobState.Done, making.Finish().State);
            using FlowField field = making.Take();
            Near(Scenes.Detour, field.GetCost(Scenes.Start));
            index.Cancel();
            Equal(JobState.Cancelled, index.Finish().State);
        }

        public static void TasksEndByThemselvesWithAnyNumberOfWorkers()
        {
            foreach (int workers in new[] { 0, 2, 0 })
            {
                WorkerPool.Workers = workers;
                Equal(workers, WorkerPool.Workers);
                using Map map = Scenes.Room();
                Query[] queries = Enumerable.Range(0, 20).Select(_ => new Query()).ToArray();
                Task<PathInfo>[] paths = queries.Select(query => query.FindPathAsync(map, Request)).ToArray();
                Task<FlowField> making = FlowField.CreateAsync(map, new FieldOptions(new[] { Scenes.End }));
                Ends(Task.WhenAll(Task.WhenAll(paths), making, map.PrepareAsync(Scenes.Ghost)));
                Array.ForEach(paths, path => Near(Scenes.Detour, path.Result.Cost));
                True(queries.All(query => query.Cells.Count == 9));
                Near(Scenes.Detour, making.Result.GetCost(Scenes.Start));
            }
        }

        public static void AdvancingByHandEndsTheMostUrgentFirst()
        {
            WorkerPool.Automatic = false;
            using Map map = Scenes.Room();
            using PathJob first = new(map, Request), second = new(map, Request);
            Task early = first.RunAsync(1), late = second.RunAsync();
            True(late == second.RunAsync(2));
            Equal(2, WorkerPool.Advance(0));
            while (WorkerPool.Advance(1) == 2)
            {
                True(!late.IsCompleted);
            }
            True(late.IsCompletedSuccessfully && !early.IsCompleted);
            WorkerPool.Automatic = true;
            Ends(early);
            Ends(first.RunAsync());
        }

        public static void TokensDisposalAndShutdownCancel()
        {
            WorkerPool.Automatic = false;
            using Map map = Scenes.Room();
            using var query = new Query();
            using var source = new CancellationTokenSource();
            Task before = query.FindPathAsync(map, Request, cancellationToken: source.Token);
            source.Cancel();
            Task after = map.PrepareAsync(cancellationToken: source.Token);
            Equal(0, WorkerPool.Advance(0));
            True(before.IsCanceled && after.IsCanceled);
            Equal(source.Token, Throws<OperationCanceledException>(before.GetAwaiter().GetResult).CancellationToken);
            var job = new PathJob(map, Request);
            Task disposed = job.RunAsync(), shut = query.FindPathAsync(map, Request);
            job.Dispose();
            True(disposed.IsCanceled && !shut.IsCompleted);
            WayfieldLibrary.Shutdown();
            True(shut.IsCanceled);
        }

        public static void FailuresReachTheTask()
        {
            WorkerPool.Automatic = false;
            using var map = new Map(64, 64, new MapOptions { Unprepared = true });
            var query = new Query();
            Fails(ErrorCode.OutOfBounds, () => query.FindPathAsync(map, new PathRequest(default, new Cell(99, 0))));
            Task orphan = query.FindPathAsync(map, Request);
            query.Dispose();
            WorkerPool.Advance(int.MaxValue);
            Throws<ObjectDisposedException>(orphan.GetAwaiter().GetResult);
            map.SetProfile(1, new Profile { BodySize = 2 });
            map.SetMemoryBudget(map.GetMemoryInfo().Budgeted + 1);
            Task starved = map.PrepareAsync(1);
            WorkerPool.Advance(int.MaxValue);
            WayfieldException error = Throws<WayfieldException>(starved.GetAwaiter().GetResult);
            True(error.Code == ErrorCode.OverBudget && error.Message.Contains("budget"), error.Message);
        }

        public static void AShutdownAmidWorkEndsEveryTask()
        {
            for (int round = 0; round < 20; round++)
            {
                WorkerPool.Workers = round % 3;
                using Map map = Scenes.Room();
                Task[] tasks = Enumerable.Range(0, 20).Select(_ => new Query().FindPathAsync(map, Request)).ToArray<Task>();
                WayfieldLibrary.Shutdown();
                True(tasks.All(task => task.IsCanceled || task.IsCompletedSuccessfully) && WorkerPool.Workers == 0);
            }
        }

        // The limit only turns a hang into a failure.
        private static void Ends(Task task) => True(task.Wait(60_000), "the task never ended");
    }
}
