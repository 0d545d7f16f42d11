using System;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using Wayfield;
using Wayfield.Native;
using Wayfield.Unity;
using static Player;

internal static class EditorChecks
{
    public static unsafe void TheLibraryIsShutDownBeforeAReloadAndRoundPlay()
    {
        Action[] events =
        {
            AssemblyReloadEvents.Announce,
            EditorApplication.Quit,
            () => EditorApplication.Announce(PlayModeStateChange.ExitingEditMode),
            () => EditorApplication.Announce(PlayModeStateChange.EnteredEditMode),
        };
        foreach (Action announce in events)
        {
            WayfieldGrid grid = Yard();
            Add<WayfieldAgent>(2, 0, 2);
            Add<WayfieldObstacle>(5, 0, 5);
            Run(1);
            wf_map handle = grid.Map.Handle;
            WorkerPool.Workers = 1;
            ulong hash;
            EditorApplication.Announce(PlayModeStateChange.EnteredPlayMode);
            EditorApplication.Announce(PlayModeStateChange.ExitingPlayMode);
            Equal(NativeMethods.WF_OK, NativeMethods.wf_map_content_hash(handle, &hash));
            announce();
            Equal(NativeMethods.WF_ERROR_INVALID_HANDLE, NativeMethods.wf_map_content_hash(handle, &hash));
            Equal(0, WorkerPool.Workers);
            // Components are disabled afterwards, and must not mind.
            UnityEngine.Object.Scene.AsEnumerable().Reverse().ToList().ForEach(Destroy);
        }
    }

    public static void AGridBakesAgainAfterAShutdown()
    {
        WayfieldGrid grid = Yard();
        Add<WayfieldObstacle>(5.5f, 0, 9.5f);
        var agent = Add<WayfieldAgent>(2, 0, 2);
        agent.GoTo(new Vector3(8, 0, 2));
        Run(5);
        WayfieldLibrary.Shutdown();
        Run(60);
        Near(new Vector3(8, 0, 2), agent.transform.position);
        Check(!IsOpen(grid, 5, 9), "the obstacle on the new map");
    }

    public static void PlayWithoutAReloadForgetsTheLastOne()
    {
        Yard();
        Add<WayfieldObstacle>(5, 0, 5);
        UnityEngine.Object.Scene.Clear();
        BeginPlay();
        Check(WayfieldGrid.Main is null, "no main grid");
        Equal(0, Yard().Map.Obstacles.Count);
    }

    public static void GizmosDrawCellsSectorsPathsAndFields()
    {
        WayfieldGrid grid = Yard();
        Wall();
        Draw(grid);
        Equal(4, Gizmos.Lines.Count);
        Near(default, Gizmos.Lines[0].From, 0.001f);
        grid.Map[3, 3] = 4;
        var obstacle = Add<WayfieldObstacle>(1.5f, 0, 18.5f);
        (WayfieldAgent walker, WayfieldAgent follower) = (Add<WayfieldAgent>(2, 0, 2), Add<WayfieldAgent>(2, 0, 6));
        using var field = new FlowField(grid.Map, new Cell(18, 2));
        walker.GoTo(new Vector3(18, 0, 2));
        follower.Follow(field);
        grid.Draw = GridGizmos.Cells | GridGizmos.Sectors | GridGizmos.Paths | GridGizmos.Field;
        Run(1);
        Draw(grid);
        int Count(string colour) => Gizmos.Lines.Count(line => line.Colour == colour);
        Equal((4 * 17, 4, 2 * (400 - 17 - 1)), (Count("red"), Count("yellow"), Count("cyan")));
        Near(new Vector3(3.05f, 0, 3.05f), Gizmos.Lines.First(line => line.Colour == "yellow").From, 0.001f);
        Near(new Vector3(18, 0, 2), Gizmos.Lines.Last(line => line.Colour == "green").To);
        Check(Count("blue") >= 4, "a sector");
        Draw(walker);
        Check(Count("white") > 8 && Count("green") > 1, "a disc and a path");
        Draw(obstacle);
        Near(new Vector3(1, 0, 18), Gizmos.Lines[0].From, 0.001f);
        field.Dispose();
        walker.Stop();
        Run(1);
        Draw(grid);
        Equal((0, 0), (Count("cyan"), Count("green")));
    }

    public static void GizmosDrawFencesLinksAndAnAgentsGoal()
    {
        int Count(string colour) => Gizmos.Lines.Count(line => line.Colour == colour);
        WayfieldGrid grid = Yard();
        Add<Collider>(5, 0.5f, 7.5f).transform.localScale = new Vector3(0.05f, 1, 1);
        var link = Add<WayfieldLink>(12.5f, 0, 12.5f);
        var agent = Add<WayfieldAgent>(2, 0, 2);
        (agent.Target, agent.StoppingDistance, agent.Facing) = (link.transform, 2, AgentFacing.Forward);
        Run(10);
        Draw(grid);
        Equal(1, Count("red"));
        Near(new Vector3(5, 0, 7), Gizmos.Lines[0].From, 0.001f);
        Near(new Vector3(5, 0, 8), Gizmos.Lines[0].To, 0.001f);
        Draw(agent);
        Equal((24 + 2, 24 + 1, 2), (Count("white"), Count("yellow"), Count("blue")));
        Near(agent.transform.position + agent.DesiredVelocity, Gizmos.Lines.First(line => line.Colour == "blue").To, 0.001f);
        Draw(link);
        Near(new Vector3(14.5f, 0, 12.5f), Gizmos.Lines[0].To, 0.001f);
        int twoWay = Count("magenta");
        link.TwoWay = false;
        Draw(link);
        Equal(twoWay - 2, Count("magenta"));
    }

    public static void TheInspectorSaysWhatIsWrongWithAnAgent()
    {
        var inspector = (UnityEditor.Editor)Activator.CreateInstance(Player.Editor.GetTypes().Single(any => any.Name == "MemberInspector"));
        string HelpFor(WayfieldAgent shown)
        {
            (inspector.target, EditorGUILayout.Help) = (shown, "");
            inspector.OnInspectorGUI();
            return EditorGUILayout.Help;
        }
        var agent = Add<WayfieldAgent>(2, 0, 2);
        Check(HelpFor(agent).Contains("no enabled Wayfield Grid"), "the lack of a grid");
        Yard();
        Equal("", HelpFor(agent));
        agent.gameObject.AddComponent<Rigidbody>();
        Check(HelpFor(agent).Contains("both move it"), "a warning of the body");
        agent.Movement = AgentMovement.Rigidbody;
        Check(HelpFor(agent).Contains("tip over"), "a warning of its rotation");
    }

    public static void AGridAddedInTheEditorTakesWhatItsSceneHas()
    {
        var grid = Add<WayfieldGrid>();
        (GridSource, GroundPlane) After<T>() where T : Component
        {
            Add<T>();
            grid.Send("Reset");
            return (grid.Source, grid.Plane);
        }
        Equal((GridSource.Colliders2D, GroundPlane.XY), After<BoxCollider2D>());
        Equal((GridSource.Level3D, GroundPlane.XZ), After<Collider>());
        Equal((GridSource.Tilemaps, GroundPlane.XY), After<UnityEngine.Tilemaps.Tilemap>());
    }

    public static void AnAgentAddedInTheEditorTakesItsObjectsBody()
    {
        var agent = Add<WayfieldAgent>(2, 1, 2);
        agent.Send("Reset");
        Equal((AgentMovement.Transform, AgentFacing.None, 0f), (agent.Movement, agent.Facing, agent.BaseOffset));
        agent.gameObject.AddComponent<Rigidbody2D>();
        agent.Send("Reset");
        Equal(AgentMovement.Rigidbody2D, agent.Movement);
        agent.gameObject.AddComponent<CharacterController>();
        agent.Send("Reset");
        Equal((AgentMovement.CharacterController, AgentFacing.Forward, 1f), (agent.Movement, agent.Facing, agent.BaseOffset));
    }

    public static void GizmosKeepNearTheView()
    {
        WayfieldGrid grid = Yard();
        grid.Colliders.Size = new Vector2Int(400, 4);
        grid.Map.FillTerrain(grid.Map.Bounds, 0);
        SceneView.lastActiveSceneView = new SceneView { pivot = new Vector3(5000, 0, 0) };
        Draw(grid);
        SceneView.lastActiveSceneView = null;
        Equal((65 * 4 * 4, true), (Gizmos.Lines.Count, Gizmos.Lines.All(line => line.From.x > 140)));
    }

    public static void TheInspectorPreviewsAndFreesAMap()
    {
        (Application.isPlaying, GUILayout.Pressed) = (false, "Preview");
        WayfieldGrid grid = Yard();
        Type type = Player.Editor.GetTypes().Single(any => any.Name == "GridInspector");
        var inspector = (UnityEditor.Editor)Activator.CreateInstance(type);
        (inspector.target, grid.Colliders.Top) = (grid, 0);
        inspector.OnInspectorGUI();
        Check(EditorGUILayout.Help.Contains("Top"), "the bake's error");
        Map preview = null;
        grid.MapCreated += map => preview = map;
        grid.Colliders.Top = 2;
        inspector.OnInspectorGUI();
        Equal(false, preview.IsDisposed);
        type.GetMethod("OnDisable", Hidden).Invoke(inspector, null);
        Equal(true, preview.IsDisposed);
    }

    internal static void Draw(Component selected)
    {
        Gizmos.Lines.Clear();
        MethodInfo drawer = Marked<DrawGizmo>(Player.Editor).Single(method => method.GetParameters()[0].ParameterType == selected.GetType());
        drawer.Invoke(null, new object[] { selected, GizmoType.Selected });
    }
}
