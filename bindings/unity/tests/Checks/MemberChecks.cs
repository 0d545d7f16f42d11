using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfield;
using Wayfield.Unity;
using static Player;

internal static class MemberChecks
{
    public static void AnAgentOrderedBeforeItsGridExistsWalksRoundAWall()
    {
        var agent = Add<WayfieldAgent>(2, 1.5f, 2);
        agent.GoTo(new Vector3(18, 0, 2));
        WayfieldGrid grid = Yard();
        Wall();
        Run(10);
        Check(agent.Velocity.z > 1 && agent.Velocity.y == 0 && agent.Info.Value.DistanceLeft > 20, "a detour");
        Run(240, () => Equal(1, grid.Map.GetTerrain(grid.WorldToCell(agent.transform.position))));
        Equal(AgentState.Arrived, agent.State);
        Near(new Vector3(18, 1.5f, 2), agent.transform.position);
        agent.GoTo(new Vector3(15, 0, 2));
        Equal(AgentState.Moving, agent.State);
    }

    public static void AgentsKeepTheirOwnTransformsAsOthersComeAndGo()
    {
        WayfieldGrid grid = Yard();
        WayfieldAgent[] agents = Enumerable.Range(0, 9).Select(row => Add<WayfieldAgent>(1, 0, 1 + (2 * row))).ToArray();
        var random = new Random(3);
        Run(60, () =>
        {
            WayfieldAgent agent = agents[random.Next(agents.Length)];
            agent.enabled = !agent.enabled;
            Equal(AgentState.Idle, agent.State);
            agent.GoTo(new Vector3(19, 0, agent.transform.position.z));
            if (!agent.enabled)
            {
                agent.Stop();
            }
        });
        Destroy(agents[0]);
        foreach (WayfieldAgent agent in agents.Skip(1))
        {
            agent.enabled = true;
            agent.GoTo(new Vector3(19, 0, agent.transform.position.z));
        }
        Run(130);
        for (int row = 1; row < agents.Length; row++)
        {
            Near(new Vector3(19, 0, 1 + (2 * row)), agents[row].transform.position);
        }
    }

    public static void AnAgentKeepsItsTargetThroughTeleportsSettingsAndBakes()
    {
        WayfieldGrid grid = Yard();
        grid.MapCreated += map => map.SetProfile(1, new Profile());
        var agent = Add<WayfieldAgent>(2, 0, 2);
        agent.GoTo(new Vector3(18, 0, 18));
        Run(5);
        (agent.transform.position, agent.MaxSpeed) = (new Vector3(2, 0, 18), 1);
        Run(20);
        Near(new Vector3(3, 0, 18), agent.transform.position, 0.3f);
        (agent.Profile, agent.MaxSpeed) = (1, 5);
        Run(10);
        Equal(AgentState.Moving, agent.State);
        grid.Colliders.Size = new Vector2Int(30, 30);
        grid.Bake();
        Run(100);
        Near(new Vector3(18, 0, 18), agent.transform.position);
    }

    public static void AgentsFollowFieldsAndFormSquads()
    {
        WayfieldGrid grid = Yard();
        WayfieldAgent[] agents = { Add<WayfieldAgent>(2, 0, 9), Add<WayfieldAgent>(2, 0, 10), Add<WayfieldAgent>(2, 0, 11) };
        AgentOrder line = AgentOrder.GoTo(new WorldPoint(12, 10), formation: SquadFormation.Line);
        line.Spacing = 2;
        grid.Order(agents, line);
        Run(140);
        Near(new Vector3(12, 0, 8), agents[0].transform.position, 0.3f);
        Near(new Vector3(12, 0, 12), agents[2].transform.position, 0.3f);
        agents[2].enabled = false;
        Refuses("Agent 2", () => grid.Order(agents, line));
        Equal(AgentState.Arrived, agents[0].State);

        using var field = new FlowField(grid.Map, new Cell(3, 3));
        agents[0].Follow(field);
        Run(100);
        Equal(new Cell(3, 3), grid.WorldToCell(agents[0].transform.position));
        grid.Colliders.Size = new Vector2Int(30, 30);
        grid.Bake();
        Run(1);
        Equal(AgentState.Idle, agents[0].State);
    }

    public static void AnAgentWaitsAtALink()
    {
        WayfieldGrid grid = Yard();
        Wall().transform.localScale = new Vector3(1, 2, 40);
        grid.Map.AddLink(new Link(new Cell(8, 2), new Cell(12, 2), 1));
        var agent = Add<WayfieldAgent>(6, 0, 2);
        agent.WaitsAtLinks = true;
        agent.GoTo(new Vector3(15, 0, 2));
        Run(40);
        Equal(AgentState.AtLink, agent.State);
        agent.TakeLink();
        Run(40);
        Near(new Vector3(15, 0, 2), agent.transform.position);
    }

    public static void AnObstacleFollowsItsTransform()
    {
        WayfieldGrid grid = Yard();
        Run(1);
        var bar = Add<WayfieldObstacle>(5.5f, 3, 5.5f);
        (bar.Size, bar.transform.localScale) = (new Vector2(1.4f, 0.8f), new Vector3(2, 9, 1));
        Equal("4,5 5,5 6,5", Blocked(grid));
        (bar.Centre, bar.transform.rotation) = (new Vector3(1, 0, 0), Quaternion.Euler(0, 90, 0));
        Run(1);
        Equal("5,2 5,3 5,4", Blocked(grid));
        (bar.Shape, bar.Radius) = (ObstacleShape.Circle, 0.3f);
        Run(1);
        Equal("5,2 4,3 5,3 6,3 5,4", Blocked(grid));
        (bar.Radius, bar.Inflation) = (0.1f, 0.4f);
        Run(1);
        Equal("5,2 4,3 5,3 6,3 5,4", Blocked(grid));
        bar.AddedCost = 4;
        Run(1);
        using var query = new Query();
        Equal(("", 5.0), (Blocked(grid), query.FindPath(grid.Map, new Cell(5, 1), new Cell(5, 2)).Cost));
        bar.enabled = false;
        Equal(0, grid.Map.Obstacles.Count);
    }

    public static void PathsComeAsWorldCorners()
    {
        WayfieldGrid grid = Yard();
        Wall();
        var corners = new List<Vector3>();
        (Vector3 start, Vector3 goal) = (new Vector3(2, 4, 2), new Vector3(18, 4, 2));
        Equal(PathOutcome.Found, grid.FindPath(start, goal, corners).Outcome);
        Near(start, corners[0]);
        Near(goal, corners.Last());
        Check(corners.Max(corner => corner.z) >= 16, "a corner past the wall");
        Add<WayfieldObstacle>(10.5f, 0, 18).Size = new Vector2(1, 4);
        Equal((false, 0), (grid.FindPath(start, goal, corners).HasPath, corners.Count));
        Equal(PathOutcome.Partial, grid.FindPath(start, goal, corners, allowPartial: true).Outcome);
    }

    public static void ARefusedMemberIsLoggedOnceAndStopsNoOther()
    {
        WayfieldGrid grid = Yard();
        (WayfieldAgent wide, WayfieldAgent fine) = (Add<WayfieldAgent>(2, 0, 2), Add<WayfieldAgent>(2, 0, 8));
        wide.Radius = 3;
        wide.GoTo(new Vector3(6, 0, 2));
        fine.GoTo(new Vector3(6, 0, 8));
        Run(40);
        LoggedOnce(wide);
        Near(new Vector3(6, 0, 8), fine.transform.position);
        wide.Radius = 0.3f;
        Run(40);
        Near(new Vector3(6, 0, 2), wide.transform.position);
        Refuses("WF_ERROR_INVALID_ARGUMENT", () => fine.GoTo(new Vector3(float.NaN, 0, 0)));
        Equal(AgentState.Arrived, fine.State);

        var obstacle = Add<WayfieldObstacle>(15.5f, 0, 15.5f);
        obstacle.AddedCost = float.NaN;
        Run(3);
        LoggedOnce(obstacle);
        obstacle.AddedCost = 0;
        Run(1);
        Equal("15,15", Blocked(grid));
    }

    public static void MembersMoveBetweenGrids()
    {
        var obstacle = Add<WayfieldObstacle>(1.5f, 0, 1.5f);
        (WayfieldGrid first, WayfieldGrid second) = (Yard(), Yard());
        Equal(("1,1", ""), (Blocked(first), Blocked(second)));
        obstacle.Grid = second;
        Equal(("", "1,1"), (Blocked(first), Blocked(second)));
        Map map = second.Map;
        Destroy(second);
        Equal((true, "1,1"), (map.IsDisposed, Blocked(first)));
        first.enabled = false;
        Check(WayfieldGrid.Main is null, "no main grid");
        first.enabled = true;
        Equal("1,1", Blocked(first));
    }

    public static void AProfileTakesItsDiagonalCost()
    {
        WayfieldGrid grid = Yard();
        grid.Profiles.Add(new GridProfile { DiagonalCost = DiagonalCost.One });
        grid.Bake();
        Equal(DiagonalCost.One, grid.Map.GetProfile(0).DiagonalCost);
        grid.Profiles[0].DiagonalCost = DiagonalCost.OneAndAHalf;
        grid.Bake();
        Equal(DiagonalCost.OneAndAHalf, grid.Map.GetProfile(0).DiagonalCost);
    }

    public static void WarmFramesAllocateNothing()
    {
        WayfieldGrid grid = Yard();
        Wall();
        WayfieldAgent[] agents = Enumerable.Range(0, 16).Select(row => Add<WayfieldAgent>(2, 0, 2 + row)).ToArray();
        var gate = Add<WayfieldObstacle>(5, 0, 5);
        var corners = new List<Vector3>(64);
        grid.Profiles.Add(new GridProfile { Costs = { new TerrainCost { Terrain = 2, Cost = 3 } } });
        Add<WayfieldLink>(3, 0, 19).Profiles.Add(0);
        (Add<WayfieldAgent>(15, 0, 2).Target, Add<WayfieldAgent>(15, 0, 4).Target) = (gate.transform, agents[0].transform);
        (agents[1].Movement, agents[1].Facing) = (AgentMovement.Script, AgentFacing.Forward);
        int frame = 0;
        Action play = () =>
        {
            frame++;
            gate.transform.position = new Vector3(5, 0, 2 + (frame % 9));
            gate.Inflation = frame % 4 == 0 ? 0.5f : 0;
            agents[frame % 16].GoTo(new Vector3(18, 0, 2 + (frame % 16)));
            agents[2].GetPath(corners);
            agents[0].MaxSpeed = 2 + (frame % 2);
            grid.Order(agents, AgentOrder.Seek(new WorldPoint(9, 9)));
            grid.FindPath(new Vector3(1, 0, 1), new Vector3(18, 0, 1), corners);
        };
        Check(Run(36, play) > 0, "the counter to see the first frames allocate");
        Equal(0, Run(36, play));
    }

    public static void ObstaclesThatAreStillAreNotPlacedAgain()
    {
        WayfieldGrid grid = Yard();
        WayfieldObstacle[] obstacles = Enumerable.Range(0, 50).Select(index => Add<WayfieldObstacle>(index % 10, 0, index / 10)).ToArray();
        Run(1);
        Transform.Conversions = 0;
        Run(5);
        Equal(0, Transform.Conversions);
        obstacles[7].transform.position = new Vector3(15.5f, 0, 15.5f);
        Run(5);
        Equal((3, false), (Transform.Conversions, IsOpen(grid, 15, 15)));
    }

    public static void AGridChosenInTheInspectorTakesEffect()
    {
        var obstacle = Add<WayfieldObstacle>(1.5f, 0, 1.5f);
        (WayfieldGrid first, WayfieldGrid second) = (Yard(), Yard());
        Run(2);
        typeof(GridMember).GetField("grid", Hidden).SetValue(obstacle, second);
        Run(2);
        Equal(("", "1,1"), (Blocked(first), Blocked(second)));
    }

    public static void NoSubclassCanHideAComponentsMessages()
    {
        Type[] components = typeof(WayfieldGrid).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(MonoBehaviour))).ToArray();
        Equal(6, components.Length);
        foreach (Type type in components)
        {
            bool isClosed = type.GetConstructors().Length == 0 && type.GetConstructors(Hidden).All(any => any.IsStatic || any.IsFamilyAndAssembly);
            Check(type.IsSealed || isClosed, $"{type} to be closed to subclasses");
        }
    }

    private static string Blocked(WayfieldGrid grid) => string.Join(" ",
        from y in Enumerable.Range(0, 20) from x in Enumerable.Range(0, 20) where !IsOpen(grid, x, y) select $"{x},{y}");
}
