#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>
    /// The process's queue of jobs, and the native threads that work on it. No answer depends on their number.
    /// </summary>
    /// <remarks>
    /// The native pool is polled and makes no callback. Tasks end when <see cref="Advance"/> polls it, which a
    /// background thread does unless <see cref="Automatic"/> is off. Raw calls must not poll it as well.
    /// </remarks>
    public static unsafe class WorkerPool
    {
        /// <summary>The most worker threads.</summary>
        public const int MaxWorkers = (int)WF_MAX_WORKERS;

        // What the background thread spends between polls when there is no worker.
        private const int Slice = 4096;
        private const int IdleMilliseconds = 1000;

        // It is also the lock for the two fields after it.
        private static readonly Dictionary<ulong, Ticket> Tickets = new Dictionary<ulong, Ticket>();
        private static Thread? driver;
#if UNITY_WEBGL && !UNITY_EDITOR
        private static bool automatic;
#else
        private static bool automatic = true;
#endif

        /// <summary>
        /// The number of native workers; at first none. They run jobs, and help with batches and large builds.
        /// </summary>
        public static int Workers
        {
            get
            {
                WayfieldLibrary.EnsureLoaded();
                return (int)wf_pool_get_workers();
            }
            set
            {
                WayfieldLibrary.EnsureLoaded();
                WayfieldException.ThrowIfFailed(wf_pool_set_workers(Arguments.Unsigned(value)));
            }
        }

        /// <summary>
        /// Whether a background thread ends tasks, and does their work while there is no worker. If not, call
        /// <see cref="Advance"/> every frame. It is on at first, except in Unity's Web player, which has no threads.
        /// </summary>
        public static bool Automatic
        {
            get => Volatile.Read(ref automatic);
            set
            {
                Thread? stopped = null;
                lock (Tickets)
                {
                    automatic = value;
                    if (value)
                    {
                        Wake();
                    }
                    else
                    {
                        stopped = Dismiss();
                    }
                }
                stopped?.Join();
            }
        }

        /// <summary>
        /// Spends up to <paramref name="budget"/> units on the queue on this thread, ends the tasks of the jobs that
        /// have ended, and gives the number that have not. With workers, a budget of 0 will do.
        /// </summary>
        public static int Advance(int budget)
        {
            WayfieldLibrary.EnsureLoaded();
            nuint pending;
            WayfieldException.ThrowIfFailed(wf_pool_advance(Arguments.Unsigned(budget, nameof(budget)), &pending));
            while (Poll() is ulong id)
            {
                Take(id)?.Settle();
            }
            return (int)pending;
        }

        internal static Task Run(SlicedJob job, int priority, CancellationToken token)
        {
            lock (Tickets)
            {
                Tickets.TryGetValue(job.Id, out Ticket? ticket);
                return Submit(ticket ?? new Ticket<bool>(job, static () => true, ownsJob: false), priority, token);
            }
        }

        /// <summary>Runs a job that nobody else has, reads its result and disposes of it.</summary>
        internal static Task<T> RunOnce<T>(SlicedJob job, Func<T> read, int priority, CancellationToken token)
        {
            lock (Tickets)
            {
                return (Task<T>)Submit(new Ticket<T>(job, read, ownsJob: true), priority, token);
            }
        }

        internal static void Abandon(ulong id) => Take(id)?.Abandon(null);

        /// <summary>Ends the background thread, and cancels every task.</summary>
        internal static void CancelAll()
        {
            Thread? stopped;
            lock (Tickets)
            {
                stopped = Dismiss();
            }
            stopped?.Join();
            AbandonAll(null);
        }

        private static Task Submit(Ticket ticket, int priority, CancellationToken token)
        {
            wf_job handle = ticket.Job.Handle;
            // First, so that no worker can finish a job whose token is already cancelled.
            ticket.Watch(handle, token);
            WayfieldException.ThrowIfFailed(wf_pool_submit(handle, priority));
            Tickets[handle.id] = ticket;
            Wake();
            return ticket.Task;
        }

        private static ulong? Poll()
        {
            wf_job job;
            nuint count;
            WayfieldException.ThrowIfFailed(wf_pool_poll(&job, 1, &count));
            return count == 0 ? null : job.id;
        }

        private static Ticket? Take(ulong id)
        {
            lock (Tickets)
            {
                return Tickets.Remove(id, out Ticket? ticket) ? ticket : null;
            }
        }

        private static void Wake()
        {
            if (driver == null && automatic && Tickets.Count > 0)
            {
                driver = new Thread(Drive) { IsBackground = true, Name = "Wayfield tasks" };
                driver.Start();
            }
            Monitor.PulseAll(Tickets);
        }

        private static Thread? Dismiss()
        {
            Thread? stopped = driver;
            driver = null;
            Monitor.PulseAll(Tickets);
            return stopped;
        }

        private static void Drive()
        {
            while (AwaitWork())
            {
                try
                {
                    bool alone = Workers == 0;
                    if (Advance(alone ? Slice : 0) == 0 || !alone)
                    {
                        lock (Tickets)
                        {
                            Monitor.Wait(Tickets, 1);
                        }
                    }
                }
                catch (WayfieldException error)
                {
                    // Unhandled on this thread, it would end the process.
                    AbandonAll(error);
                }
            }
        }

        private static void AbandonAll(Exception? cause)
        {
            List<ulong> ids;
            lock (Tickets)
            {
                ids = new List<ulong>(Tickets.Keys);
            }
            ids.ForEach(id => Take(id)?.Abandon(cause));
        }

        /// <summary>Whether this thread should go on. An idle one ends, so that it holds no assembly loaded.</summary>
        private static bool AwaitWork()
        {
            lock (Tickets)
            {
                if (driver == Thread.CurrentThread && Tickets.Count == 0)
                {
                    Monitor.Wait(Tickets, IdleMilliseconds);
                }
                if (driver == Thread.CurrentThread && Tickets.Count == 0)
                {
                    driver = null;
                }
                return driver == Thread.CurrentThread;
            }
        }
    }
}
