#nullable enable
using System;
using System.Threading;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>
    /// Agents that are stepped together and read back as lists. It holds no map. Its lists share one order: new agents
    /// go at the end, and the last takes the place of one that is removed.
    /// </summary>
    public sealed unsafe partial class Crowd : NativeObject
    {
        private static readonly nuint Stride = (nuint)sizeof(wf_agent_desc);

        /// <summary>The owners that agents use. The array never changes, so copies of a crowd share it.</summary>
        private NativeObject[] kept = Array.Empty<NativeObject>();

        /// <summary>
        /// Creates an empty crowd that makes at most <paramref name="searchesPerStep"/> searches in a step; 0 means 64.
        /// </summary>
        public Crowd(PathMode mode = PathMode.Fast, int searchesPerStep = 0)
        {
            var desc = new wf_crowd_desc
            {
                struct_size = (uint)sizeof(wf_crowd_desc),
                mode = (uint)mode,
                searches_per_step = Arguments.Unsigned(searchesPerStep, nameof(searchesPerStep)),
            };
            wf_crowd crowd;
            Ok(wf_crowd_create(&desc, &crowd));
            Own(crowd.id);
        }

        private Crowd(wf_crowd loaded) => Own(loaded.id);

        /// <summary>The handle, for raw calls. It is valid while this owner is.</summary>
        public wf_crowd Handle => new wf_crowd { id = Id };

        /// <summary>The agents.</summary>
        public Listing<AgentId> Agents => new(this, static (crowd, items, capacity, count) =>
            wf_crowd_get_agents(((Crowd)crowd).Handle, (wf_agent*)items, capacity, count));

        /// <summary>Where each agent's centre is.</summary>
        public Listing<WorldPoint> Positions => new(this, static (crowd, items, capacity, count) =>
            wf_crowd_get_positions(((Crowd)crowd).Handle, (WorldPoint*)items, capacity, count));

        /// <summary>How each agent moved at the end of the last step, in world units a second.</summary>
        public Listing<WorldPoint> Velocities => new(this, static (crowd, items, capacity, count) =>
            wf_crowd_get_velocities(((Crowd)crowd).Handle, (WorldPoint*)items, capacity, count));

        /// <summary>The way that each agent faces, with length 1.</summary>
        public Listing<WorldPoint> Headings => new(this, static (crowd, items, capacity, count) =>
            wf_crowd_get_headings(((Crowd)crowd).Handle, (WorldPoint*)items, capacity, count));

        /// <summary>The floor that each agent is on.</summary>
        public Listing<int> Floors => new(this, static (crowd, items, capacity, count) =>
            wf_crowd_get_floors(((Crowd)crowd).Handle, (uint*)items, capacity, count));

        /// <summary>What each agent is doing.</summary>
        public Listing<AgentState> States => new(this, static (crowd, items, capacity, count) =>
            wf_crowd_get_states(((Crowd)crowd).Handle, (uint*)items, capacity, count));

        /// <summary>
        /// Moves every agent on. Broken paths are searched for again, and the fields that agents follow catch up with
        /// the map; no other thread may use those meanwhile.
        /// </summary>
        public void Step(Map map, float seconds) => Ok(wf_crowd_step(Handle, Map.Of(map), seconds), map);

        /// <summary>Adds an idle agent.</summary>
        public AgentId Add(Map map, AgentOptions options)
        {
            AgentId agent = default;
            Add(map, new ReadOnlySpan<AgentOptions>(&options, 1), new Span<AgentId>(&agent, 1));
            return agent;
        }

        /// <summary>Adds idle agents, and writes their ids.</summary>
        public void Add(Map map, ReadOnlySpan<AgentOptions> options, Span<AgentId> agents)
        {
            nuint count = Arguments.Room(agents.Length, options.Length, nameof(agents));
            using var pins = default(Pins);
            using Scratch<wf_agent_desc> descs = pins.ToNative(options);
            fixed (wf_agent_desc* input = descs.Items)
            fixed (AgentId* output = agents)
            {
                Ok(wf_crowd_add_agents(Handle, Map.Of(map), input, count, Stride, (wf_agent*)output), map);
            }
        }

        /// <summary>
        /// Replaces an agent's settings and position. It keeps its velocity, and its order unless its profile changes.
        /// </summary>
        public void Set(Map map, AgentId agent, AgentOptions options) =>
            Set(map, new ReadOnlySpan<AgentId>(&agent, 1), new ReadOnlySpan<AgentOptions>(&options, 1));

        /// <summary>Replaces the settings and position of each agent.</summary>
        public void Set(Map map, ReadOnlySpan<AgentId> agents, ReadOnlySpan<AgentOptions> options)
        {
            nuint count = Arguments.SameLength(options.Length, agents.Length, nameof(options));
            using var pins = default(Pins);
            using Scratch<wf_agent_desc> descs = pins.ToNative(options);
            fixed (AgentId* ids = &agents.Start())
            fixed (wf_agent_desc* input = descs.Items)
            {
                Ok(wf_crowd_set_agents(Handle, Map.Of(map), (wf_agent*)ids, input, count, Stride), map);
            }
        }

        /// <summary>Gives an agent the named settings of <paramref name="options"/>. All else stays as it is.</summary>
        public void Change(Map map, AgentId agent, AgentOptions options, AgentSettings settings) =>
            Change(map, new ReadOnlySpan<AgentId>(&agent, 1), options, settings);

        /// <summary>Gives agents the named settings of <paramref name="options"/>. All else stays as it is.</summary>
        public void Change(Map map, ReadOnlySpan<AgentId> agents, AgentOptions options, AgentSettings settings)
        {
            using var pins = default(Pins);
            wf_agent_desc desc = pins.ToNative(options);
            fixed (AgentId* ids = &agents.Start())
            {
                Ok(wf_crowd_change_agents(Handle, Map.Of(map), (wf_agent*)ids, (nuint)agents.Length, &desc, (uint)settings), map);
            }
        }

        /// <summary>Puts an agent where the game has moved it in <paramref name="seconds"/>, on its floor.</summary>
        public void Place(AgentId agent, WorldPoint position, float seconds = 0) =>
            Place(new ReadOnlySpan<AgentId>(&agent, 1), new ReadOnlySpan<WorldPoint>(&position, 1), seconds);

        /// <summary>
        /// Puts each agent where the game has moved it in <paramref name="seconds"/>. One that has not gone as its
        /// velocity asked counts as held up; with 0 seconds none does.
        /// </summary>
        public void Place(ReadOnlySpan<AgentId> agents, ReadOnlySpan<WorldPoint> positions, float seconds = 0)
        {
            nuint count = Arguments.SameLength(positions.Length, agents.Length, nameof(positions));
            fixed (AgentId* ids = &agents.Start())
            fixed (WorldPoint* input = &positions.Start())
            {
                Ok(wf_crowd_place_agents(Handle, (wf_agent*)ids, input, count, seconds));
            }
        }

        /// <summary>Sets what an agent plans with from now on.</summary>
        public void SetKnowledge(Map map, AgentId agent, in AgentKnowledge knowledge) =>
            SetKnowledge(map, new ReadOnlySpan<AgentId>(&agent, 1), knowledge);

        /// <summary>
        /// Sets what agents plan with from now on. Those on their way search again, unless they follow a field.
        /// </summary>
        public void SetKnowledge(Map map, ReadOnlySpan<AgentId> agents, in AgentKnowledge knowledge)
        {
            using var pins = default(Pins);
            wf_knowledge raw = pins.ToNative(knowledge);
            fixed (AgentId* ids = &agents.Start())
            {
                Ok(wf_crowd_set_knowledge(Handle, Map.Of(map), (wf_agent*)ids, (nuint)agents.Length, &raw), map);
            }
            Keep(knowledge.KnownMap);
            Keep(knowledge.Influence);
        }

        /// <summary>Removes an agent.</summary>
        public void Remove(AgentId agent) => Remove(new ReadOnlySpan<AgentId>(&agent, 1));

        /// <summary>Removes agents, in the order given.</summary>
        public void Remove(ReadOnlySpan<AgentId> agents)
        {
            fixed (AgentId* ids = &agents.Start())
            {
                Ok(wf_crowd_remove_agents(Handle, (wf_agent*)ids, (nuint)agents.Length));
            }
        }

        /// <summary>Reads all about one agent.</summary>
        public AgentInfo GetInfo(AgentId agent)
        {
            var info = new wf_agent_info { struct_size = (uint)sizeof(wf_agent_info) };
            Ok(wf_crowd_get_agent_info(Handle, agent.Handle, &info));
            return new AgentInfo(info);
        }

        /// <summary>Gives an agent an order, which replaces its last. Searches are made during later steps.</summary>
        public void Order(Map map, AgentId agent, in AgentOrder order) =>
            Order(map, new ReadOnlySpan<AgentId>(&agent, 1), order);

        /// <summary>Gives agents one order, which replaces their last and takes them out of any squad.</summary>
        public void Order(Map map, ReadOnlySpan<AgentId> agents, in AgentOrder order)
        {
            using var pins = default(Pins);
            wf_order raw = pins.ToNative(order);
            fixed (AgentId* ids = &agents.Start())
            {
                Ok(wf_crowd_order(Handle, Map.Of(map), (wf_agent*)ids, (nuint)agents.Length, &raw), map);
            }
            if (order.Kind == OrderKind.FollowField)
            {
                Keep(order.Field);
            }
        }

        /// <summary>
        /// Gives agents an order to seek or go, with no formation, and with a target for each in place of its own.
        /// </summary>
        public void Order(Map map, ReadOnlySpan<AgentId> agents, ReadOnlySpan<WorldPoint> targets, in AgentOrder order)
        {
            nuint count = Arguments.SameLength(targets.Length, agents.Length, nameof(targets));
            using var pins = default(Pins);
            wf_order raw = pins.ToNative(order);
            fixed (AgentId* ids = &agents.Start())
            fixed (WorldPoint* input = &targets.Start())
            {
                Ok(wf_crowd_order_each(Handle, Map.Of(map), (wf_agent*)ids, input, count, &raw), map);
            }
        }

        /// <summary>Puts an agent that waits at a link at its far end, from where it goes on.</summary>
        public void TakeLink(AgentId agent) => TakeLinks(new ReadOnlySpan<AgentId>(&agent, 1));

        /// <summary>Puts those of the agents that wait at a link at its far end. It leaves the others be.</summary>
        public void TakeLinks(ReadOnlySpan<AgentId> agents)
        {
            fixed (AgentId* ids = &agents.Start())
            {
                Ok(wf_crowd_take_links(Handle, (wf_agent*)ids, (nuint)agents.Length));
            }
        }

        private protected override int Destroy(ulong handle) => wf_crowd_destroy(new wf_crowd { id = handle });

        /// <summary>Holds an owner until it is disposed of, lest its finaliser take it from the agents that use it.</summary>
        private void Keep(NativeObject? owner)
        {
            while (owner != null)
            {
                NativeObject[] before = Volatile.Read(ref kept);
                if (Array.IndexOf(before, owner) >= 0)
                {
                    return;
                }
                NativeObject[] after = Array.FindAll(before, static held => !held.IsDisposed);
                Array.Resize(ref after, after.Length + 1);
                after[after.Length - 1] = owner;
                Interlocked.CompareExchange(ref kept, after, before);
            }
        }
    }
}
