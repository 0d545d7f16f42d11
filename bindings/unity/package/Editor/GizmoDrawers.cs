#nullable enable
using System;
using UnityEditor;
using UnityEngine;

namespace Wayfield.Unity.Editor
{
    /// <summary>Draws selected components. It never bakes.</summary>
    internal static class GizmoDrawers
    {
        // In cells, from the middle of the scene view. A large map would stall the editor.
        private const int Reach = 64;

        [DrawGizmo(GizmoType.Selected)]
        private static void DrawGrid(WayfieldGrid grid, GizmoType type)
        {
            if (grid.Baked is not Simulation baked)
            {
                return;
            }
            Sketch sketch = SketchOf(grid, baked);
            if ((grid.Draw & GridGizmos.Cells) != 0)
            {
                Gizmos.color = Color.yellow;
                sketch.DearCells();
                Gizmos.color = Color.red;
                sketch.BlockedCells();
            }
            if ((grid.Draw & GridGizmos.Sectors) != 0)
            {
                Gizmos.color = Color.blue;
                sketch.Sectors();
            }
            FlowField? field = grid.DrawnField;
            foreach (WayfieldAgent agent in grid.Agents)
            {
                field = field is { IsDisposed: false } ? field : agent.Walker.Order.Field;
                if ((grid.Draw & GridGizmos.Paths) != 0)
                {
                    DrawPath(agent.Walker, sketch);
                }
            }
            if ((grid.Draw & GridGizmos.Field) != 0)
            {
                DrawField(field, sketch);
            }
        }

        [DrawGizmo(GizmoType.Selected)]
        private static void DrawAgent(WayfieldAgent agent, GizmoType type)
        {
            (GroundPlane plane, Vector3 position) = (PlaneOf(agent), agent.transform.position);
            Gizmos.color = Color.white;
            Sketch.Outline(Shape.Circle(plane.ToPoint(position), agent.Radius), Lines(plane, plane.LevelOf(position)));
            if (agent.Host?.Baked is Simulation baked)
            {
                DrawPath(agent.Walker, SketchOf(agent.Host, baked));
            }
        }

        [DrawGizmo(GizmoType.Selected)]
        private static void DrawObstacle(WayfieldObstacle obstacle, GizmoType type)
        {
            GroundPlane plane = PlaneOf(obstacle);
            Gizmos.color = Color.white;
            Sketch.Outline(obstacle.ShapeOn(plane), Lines(plane, plane.LevelOf(obstacle.transform.position)));
        }

        /// <summary>Draws the path that the agent would find now.</summary>
        private static void DrawPath(Walker walker, Sketch sketch)
        {
            bool isUnderWay = walker.State is AgentState.Moving or AgentState.Blocked;
            if (!walker.IsPlaced || !isUnderWay || walker.Order.Kind != OrderKind.GoTo)
            {
                return;
            }
            AgentInfo info = walker.Home!.Crowd.GetInfo(walker.Id);
            var request = new SmoothRequest(info.Position, walker.Order.Target, info.Radius)
            {
                Profile = info.Profile,
                StartFloor = info.Floor,
                GoalFloor = walker.Order.Floor,
                AllowPartial = true,
            };
            try
            {
                walker.Home.FindPath(request, out Span<WorldPoint> corners);
                Gizmos.color = Color.green;
                sketch.Path(corners);
            }
            catch (WayfieldException error) when (error.Code == ErrorCode.OutOfBounds)
            {
                // An agent that is off the map has no path until it has walked back.
            }
        }

        private static void DrawField(FlowField? field, Sketch sketch)
        {
            if (field is { IsDisposed: false })
            {
                Gizmos.color = Color.cyan;
                sketch.Field(field);
            }
        }

        private static Sketch SketchOf(WayfieldGrid grid, Simulation baked)
        {
            SceneView? view = SceneView.lastActiveSceneView;
            Vector3 focus = view != null ? view.pivot : grid.transform.position;
            return new Sketch(baked, grid.Plane.ToPoint(focus), Reach, Lines(grid.Plane, grid.Level));
        }

        /// <summary>Outside play no grid is running, so the scene's own is looked for.</summary>
        private static GroundPlane PlaneOf(GridMember member)
        {
            WayfieldGrid? grid = member.Grid;
            grid = grid != null ? grid : UnityEngine.Object.FindAnyObjectByType<WayfieldGrid>();
            return grid != null ? grid.Plane : GroundPlane.XY;
        }

        private static Action<WorldPoint, WorldPoint> Lines(GroundPlane plane, float level) =>
            (from, to) => Gizmos.DrawLine(plane.ToWorld(from, level), plane.ToWorld(to, level));
    }
}
