#nullable enable
using System;
using System.Diagnostics;
using System.Linq;

namespace Wayfield.Tests
{
    /// <summary>Times a few calls, as tools/bench/calls.c does from C.</summary>
    internal static class CallTimes
    {
        private const int Side = 64;
        private const int Units = 1000;
        private const int Rounds = 7;

        public static void Print()
        {
            var goal = new Cell(22, 30);
            using var map = new Map(Side, Side);
            using var query = new Query();
            using var field = new FlowField(map, goal);
            WorldPoint[] units = Enumerable.Range(0, Units)
                .Select(unit => new WorldPoint((unit % 40) + 0.5f, (unit / 40) + 0.5f)).ToArray();
            var samples = new FlowSample[Units];
            var cells = new Cell[Side];

            Time("Read a cell", 2_000_000, turn => map[turn % Side, 5]);
            Time("Find a short path and copy its cells", 300_000, turn =>
            {
                query.FindPath(map, new Cell(2, turn % Side), goal);
                return query.Cells.CopyTo(cells);
            });
            Time("Sample a field", 1_000_000, turn => field.Sample(units[turn % Units]).Cell.X);
            Time("Sample 1,000 units in one call", 4000, turn =>
            {
                field.Sample(units, samples);
                return samples[turn % Units].Cell.X;
            });
        }

        private static void Time(string name, int turns, Func<int, int> call)
        {
            double best = double.MaxValue;
            long sum = 0;
            for (int round = 0; round < Rounds; round++)
            {
                var watch = Stopwatch.StartNew();
                for (int turn = 0; turn < turns; turn++)
                {
                    sum += call(turn);
                }
                best = Math.Min(best, watch.Elapsed.TotalMilliseconds * 1e6);
            }
            Console.WriteLine($"{name}\t{best / turns:F1}\t{sum}");
        }
    }
}
