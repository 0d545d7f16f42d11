#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wayfield.Unity
{
    /// <summary>A baked map and the crowd on it. Warm steps allocate nothing.</summary>
    internal sealed class Simulation : IDisposable
    {
        private const AgentSettings AllButPose =
            AgentSettings.Profile | AgentSettings.Radius | AgentSettings.MaxSpeed | AgentSettings.Acceleration
            | AgentSettings.WaitsAtLinks | AgentSettings.Holds | AgentSettings.Paused | AgentSettings.MovedByGame
            | AgentSettings.Layers | AgentSettings.IgnoredLayers | AgentSettings.Team | AgentSettings.Priority
            | AgentSettings.TurnRate;

        // In the order of the crowd's own lists.
        private readonly List<CrowdAgent> agents = new List<CrowdAgent>();
        private readonly Crowd crowd;
        private readonly Query query;
        private readonly WorldPath path;
        private WorldPoint[]? points;
        private WorldPoint[]? velocities;
        private WorldPoint[]? headings;
        private PathPoint[]? waypoints;
        private AgentState[]? states;
        private AgentId[] ids = new AgentId[1];

        public Simulation(in GridGeometry geometry, GroundPlane plane, Diagonals diagonals)
        {
            MapOptions options = geometry.Options;
            (options.Origin, options.Diagonals) = (new Cell(geometry.Bounds.X, geometry.Bounds.Y), diagonals);
            (Geometry, Plane, Diagonals) = (geometry, plane, diagonals);
            Map = new Map(geometry.Bounds.Width, geometry.Bounds.Height, options);
            (Terrain, Profiles) = (new BakedTerrain(Map), new BakedProfiles(Map, diagonals));
            (crowd, query, path) = (new Crowd(), new Query(), new WorldPath());
        }

        public GridGeometry Geometry { get; }

        public GroundPlane Plane { get; }

        public Diagonals Diagonals { get; }

        public Map Map { get; }

        public BakedTerrain Terrain { get; }

        public BakedProfiles Profiles { get; }

        /// <summary>What finds the ground's height, unless it is flat. Each bake makes a new one.</summary>
        public GroundProbe? Ground { get; set; }

        /// <summary>The fields that have been made for this map, and go with it.</summary>
        public Dictionary<GridField, FlowField> Fields { get; } = new Dictionary<GridField, FlowField>();

        /// <summary>A shutdown of the library makes it so too.</summary>
        public bool IsDisposed => Map.IsDisposed;

        public void Dispose()
        {
            agents.ForEach(Detach);
            agents.Clear();
            foreach (FlowField field in Fields.Values)
            {
                field.Dispose();
            }
            path.Dispose();
            query.Dispose();
            crowd.Dispose();
            Map.Dispose();
        }

        public void Add(CrowdAgent agent, AgentOptions settings, WorldPoint position, WorldPoint heading)
        {
            AgentOptions options = settings;
            (options.Position, options.Heading) = (position, heading);
            agent.Id = crowd.Add(Map, options);
            (agent.Home, agent.Index, agent.Settings) = (this, agents.Count, settings);
            agents.Add(agent);
            agent.LoseOrder();
            Refresh(agent);
        }

        public void Remove(CrowdAgent agent)
        {
            if (!IsDisposed)
            {
                crowd.Remove(agent.Id);
            }
            CrowdAgent last = agents[agents.Count - 1];
            (agents[agent.Index], last.Index) = (last, agent.Index);
            agents.RemoveAt(agents.Count - 1);
            Detach(agent);
        }

        /// <summary>Applies settings if they are new. If they are refused, the agent stays as it was.</summary>
        public void Change(CrowdAgent agent, AgentOptions settings)
        {
            AgentOptions before = agent.Settings;
            if (BytesOf(ref settings).SequenceEqual(BytesOf(ref before)))
            {
                return;
            }
            crowd.Change(Map, agent.Id, settings, AllButPose);
            agent.Settings = settings;
            if (settings.Profile != before.Profile)
            {
                agent.LoseOrder();
            }
            Refresh(agent);
        }

        public void Teleport(CrowdAgent agent, WorldPoint position)
        {
            var options = new AgentOptions { Position = position, Floor = InfoOf(agent).Floor };
            crowd.Change(Map, agent.Id, options, AgentSettings.Position);
            if (agent.State == AgentState.AtLink)
            {
                // It would go on waiting at a link that it has left.
                crowd.Order(Map, agent.Id, AgentOrder.Stop);
                agent.LoseOrder();
            }
            Refresh(agent);
        }

        /// <summary>Tells the crowd where the game has moved an agent in some seconds.</summary>
        public void ReportMove(CrowdAgent agent, WorldPoint position, float seconds)
        {
            crowd.Place(agent.Id, position, seconds);
            agent.Position = position;
        }

        public void TakeLink(CrowdAgent agent)
        {
            crowd.TakeLink(agent.Id);
            Refresh(agent);
        }

        /// <summary>Gives one order to agents that are placed here, all or none.</summary>
        public void Order(List<WayfieldAgent> squad, in AgentOrder order)
        {
            if (ids.Length < squad.Count)
            {
                ids = new AgentId[2 * squad.Count];
            }
            for (int index = 0; index < squad.Count; index++)
            {
                ids[index] = squad[index].InCrowd.Id;
            }
            crowd.Order(Map, ids.AsSpan(0, squad.Count), order);
            foreach (WayfieldAgent member in squad)
            {
                NoteOrder(member.InCrowd);
            }
        }

        public void Order(CrowdAgent agent, in AgentOrder order)
        {
            crowd.Order(Map, agent.Id, order);
            NoteOrder(agent);
        }

        public void Step(float seconds)
        {
            if (agents.Count == 0)
            {
                return;
            }
            crowd.Step(Map, seconds);
            crowd.Positions.Read(ref points);
            crowd.Velocities.Read(ref velocities);
            crowd.Headings.Read(ref headings);
            crowd.States.Read(ref states);
            for (int index = 0; index < agents.Count; index++)
            {
                CrowdAgent agent = agents[index];
                (agent.Position, agent.Velocity, agent.Heading) = (points[index], velocities[index], headings[index]);
                agent.SetState(states[index], isEvent: true);
            }
        }

        public AgentInfo InfoOf(CrowdAgent agent) => crowd.GetInfo(agent.Id);

        /// <summary>An agent's position and the points ahead of it. They last until the next call.</summary>
        public Span<PathPoint> PathOf(CrowdAgent agent) => crowd.GetPath(agent.Id, ref waypoints);

        /// <summary>A path's points. They last until the next call.</summary>
        public Span<PathPoint> PointsOf(WorldPath given) => given.Points.Read(ref waypoints);

        /// <summary>Finds a smooth path. Its corners last until the next call of any method.</summary>
        public PathInfo FindPath(in SmoothRequest request, out Span<WorldPoint> corners)
        {
            PathInfo info = query.FindSmoothPath(Map, request, path);
            corners = info.HasPath ? path.Positions.Read(ref points) : default;
            return info;
        }

        private static Span<byte> BytesOf(ref AgentOptions options) =>
            MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref options, 1));

        private static void Detach(CrowdAgent agent)
        {
            (agent.Home, agent.Velocity) = (null, default);
            agent.LoseOrder();
        }

        private void NoteOrder(CrowdAgent agent)
        {
            (agent.HasLostOrder, agent.IsDone) = (false, false);
            Refresh(agent);
        }

        /// <summary>Reads back what a call has changed, which is no event.</summary>
        private void Refresh(CrowdAgent agent)
        {
            AgentInfo info = InfoOf(agent);
            (agent.Position, agent.Heading) = (info.Position, info.Heading);
            if (!agent.HasLostOrder)
            {
                agent.SetState(info.State);
            }
        }
    }
}
