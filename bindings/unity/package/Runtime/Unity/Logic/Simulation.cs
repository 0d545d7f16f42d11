#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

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
        private WorldPoint3[]? grounds;
        private WorldPoint[]? velocities;
        private WorldPoint[]? headings;
        private PathPoint[]? waypoints;
        private AgentState[]? states;
        private AgentId[] ids = new AgentId[1];

        public Simulation(in GridGeometry geometry, GroundPlane plane, Diagonals diagonals)
            : this(MapOf(geometry, diagonals), geometry, plane, diagonals) => Terrain = new BakedTerrain(Map);

        public Simulation(BakedLevel level, Diagonals diagonals)
            : this(level.Map, GridGeometry.Of(level.Info), GroundPlane.XZ, diagonals) => Level = level;

        private Simulation(Map map, in GridGeometry geometry, GroundPlane plane, Diagonals diagonals)
        {
            (Map, Geometry, Plane, Diagonals, Profiles) = (map, geometry, plane, diagonals, new BakedProfiles(map, diagonals));
            (crowd, query, path) = (new Crowd(), new Query(), new WorldPath());
        }

        public GridGeometry Geometry { get; private set; }

        public GroundPlane Plane { get; }

        public Diagonals Diagonals { get; }

        public Map Map { get; }

        /// <summary>Null on a level.</summary>
        public BakedTerrain? Terrain { get; }

        /// <summary>Null on a flat map.</summary>
        public BakedLevel? Level { get; }

        public BakedProfiles Profiles { get; }

        /// <summary>How often it has got new ground, on which what was refused may now have a place.</summary>
        public int GroundChanges { get; private set; }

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
            Level?.Dispose();
        }

        /// <summary>Gives a flat map some profiles and at least the cells that it has: both, or neither.</summary>
        public void Fit(in GridGeometry geometry, List<GridProfile> profiles)
        {
            bool grows = geometry.Bounds != Geometry.Bounds;
            using (EditGroup group = Map.BeginGroup())
            {
                if (grows)
                {
                    Map.Resize(geometry.Bounds);
                }
                Profiles.Apply(profiles);
                group.Commit();
            }
            if (grows)
            {
                Terrain!.Grow();
                (Geometry, GroundChanges) = (geometry, GroundChanges + 1);
            }
        }

        /// <summary>Bakes what a level has read, and gives it any profiles: both, or neither.</summary>
        public void BakeLevel(List<GridProfile>? profiles = null)
        {
            if (Level!.Bake(profiles is null ? null : () => Profiles.Apply(profiles)))
            {
                (Geometry, GroundChanges) = (GridGeometry.Of(Level.Info), GroundChanges + 1);
            }
        }

        /// <summary>The cell under a position. It may be off the map.</summary>
        public Cell CellAt(Vector3 position) => Level?.CellAt(position) ?? Map.WorldToCell(Plane.ToPoint(position));

        /// <summary>The same on a flat map. On a level, it is the cell on which a profile's body stands there or nearby.</summary>
        public Cell StandAt(Vector3 position, int profile)
        {
            if (Level is null)
            {
                return CellAt(position);
            }
            GroundLocation place = Map.Locate(position.ToPoint3(), Level.Info.AgentHeight, profile);
            return place.Found ? place.Cell : throw new ArgumentException($"The level has no ground for profile {profile} near {position}.");
        }

        public void Add(CrowdAgent agent, AgentOptions settings, Vector3 feet, WorldPoint heading)
        {
            AgentOptions options = settings;
            (options.Position, options.Heading) = (Plane.ToPoint(feet), heading);
            agent.Id = Level is null ? crowd.Add(Map, options) : crowd.Add3D(Map, options, feet.ToPoint3());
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

        public void Teleport(CrowdAgent agent, Vector3 feet)
        {
            int floor = InfoOf(agent).Floor;
            if (Level != null)
            {
                // This finds its ground, but only a change of position makes it search again at once.
                crowd.Place3D(Map, agent.Id, feet.ToPoint3());
                floor = InfoOf(agent).Floor;
            }
            crowd.Change(Map, agent.Id, new AgentOptions { Position = Plane.ToPoint(feet), Floor = floor }, AgentSettings.Position);
            if (agent.State == AgentState.AtLink)
            {
                // It would go on waiting at a link that it has left.
                crowd.Order(Map, agent.Id, AgentOrder.Stop);
                agent.LoseOrder();
            }
            Refresh(agent);
        }

        /// <summary>Tells the crowd where the game has moved an agent in some seconds.</summary>
        public void ReportMove(CrowdAgent agent, Vector3 feet, float seconds)
        {
            if (Level is null)
            {
                crowd.Place(agent.Id, Plane.ToPoint(feet), seconds);
            }
            else
            {
                crowd.Place3D(Map, agent.Id, feet.ToPoint3(), seconds);
            }
            agent.Position = Plane.ToPoint(feet);
        }

        public void TakeLink(CrowdAgent agent)
        {
            crowd.TakeLink(agent.Id);
            Refresh(agent);
        }

        /// <summary>Gives one order to agents that are placed here, all or none.</summary>
        public void Order(List<WayfieldAgent> squad, in AgentOrder order, Vector3? destination)
        {
            if (ids.Length < squad.Count)
            {
                ids = new AgentId[2 * squad.Count];
            }
            for (int index = 0; index < squad.Count; index++)
            {
                ids[index] = squad[index].InCrowd.Id;
            }
            Order(ids.AsSpan(0, squad.Count), order, destination);
            foreach (WayfieldAgent member in squad)
            {
                NoteOrder(member.InCrowd);
            }
        }

        public void Order(CrowdAgent agent, in AgentOrder order, Vector3? destination = null)
        {
            ids[0] = agent.Id;
            Order(ids.AsSpan(0, 1), order, destination);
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
            Span<WorldPoint3> under = Level is null ? default : crowd.Positions3D.Read(ref grounds);
            for (int index = 0; index < agents.Count; index++)
            {
                CrowdAgent agent = agents[index];
                (agent.Position, agent.Velocity, agent.Heading) = (points[index], velocities[index], headings[index]);
                agent.Height = under.IsEmpty ? 0 : under[index].Y;
                agent.SetState(states[index], isEvent: true);
            }
        }

        public AgentInfo InfoOf(CrowdAgent agent) => crowd.GetInfo(agent.Id);

        /// <summary>An agent's position and the points ahead of it. They last until the next call.</summary>
        public Span<PathPoint> PathOf(CrowdAgent agent) => crowd.GetPath(agent.Id, ref waypoints);

        /// <summary>The same as a line on the ground of a level.</summary>
        public Span<WorldPoint3> GroundPathOf(CrowdAgent agent) => crowd.GetPath3D(Map, agent.Id, ref grounds);

        /// <summary>A path's points. They last until the next call.</summary>
        public Span<PathPoint> PointsOf(WorldPath given) => given.Points.Read(ref waypoints);

        /// <summary>Adds the corners of a smooth path between two positions, which take the place of the request's.</summary>
        public PathInfo FindPath(SmoothRequest request, Vector3 start, Vector3 goal, List<Vector3> corners)
        {
            if (Level is null)
            {
                (request.Start, request.Goal) = (Plane.ToPoint(start), Plane.ToPoint(goal));
            }
            else
            {
                (request.Is3D, request.Start3D, request.Goal3D) = (true, start.ToPoint3(), goal.ToPoint3());
            }
            PathInfo info = query.FindSmoothPath(Map, request, path);
            if (info.HasPath && Level is null)
            {
                foreach (WorldPoint point in path.Positions.Read(ref points))
                {
                    corners.Add(Plane.ToWorld(point, Plane.LevelOf(start)));
                }
            }
            else if (info.HasPath)
            {
                foreach (WorldPoint3 point in path.Drape(Map, ref grounds))
                {
                    corners.Add(point.ToVector3());
                }
            }
            return info;
        }

        private static Map MapOf(in GridGeometry geometry, Diagonals diagonals)
        {
            MapOptions options = geometry.Options;
            (options.Origin, options.Diagonals) = (new Cell(geometry.Bounds.X, geometry.Bounds.Y), diagonals);
            return new Map(geometry.Bounds.Width, geometry.Bounds.Height, options);
        }

        private static Span<byte> BytesOf(ref AgentOptions options) =>
            MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref options, 1));

        private static void Detach(CrowdAgent agent)
        {
            (agent.Home, agent.Velocity) = (null, default);
            agent.LoseOrder();
        }

        /// <summary>On a level, a destination takes the place of the order's target and floor.</summary>
        private void Order(Span<AgentId> some, in AgentOrder order, Vector3? destination)
        {
            if (Level != null && destination is Vector3 target)
            {
                crowd.Order3D(Map, some, target.ToPoint3(), order);
            }
            else
            {
                crowd.Order(Map, some, order);
            }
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
            (agent.Position, agent.Height, agent.Heading) = (info.Position, info.Position3D.Y, info.Heading);
            if (!agent.HasLostOrder)
            {
                agent.SetState(info.State);
            }
        }
    }
}
