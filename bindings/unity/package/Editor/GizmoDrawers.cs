#nullable enable
using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Wayfield.Unity.Editor
{
    /// <summary>Draws the components in the scene view. It never bakes.</summary>
    internal static class GizmoDrawers
    {
        // In cells, from the middle of the scene view. A large map would stall the editor.
        private const int Reach = 64;

        // In world units.
        private const float MarkRadius = 0.2f;

        private static readonly List<Vector3> Corners = new List<Vector3>();

        [DrawGizmo(GizmoType.Selected)]
        private static void DrawGrid(WayfieldGrid grid, GizmoType type)
        {
            if (grid.Baked is not Simulation baked)
            {
                DrawExtent(grid);
                return;
            }
            Sketch sketch = SketchOf(grid, baked);
            if ((grid.Draw & GridGizmos.Cells) != 0)
            {
                Gizmos.color = Color.yellow;
                sketch.CostlyCells();
                Gizmos.color = Color.red;
                sketch.BlockedCells();
                sketch.ThinWalls();
            }
            if ((grid.Draw & GridGizmos.Sectors) != 0)
            {
                Gizmos.color = Color.blue;
                sketch.Sectors();
            }
            FlowField? field = grid.DrawnField;
            foreach (WayfieldAgent agent in grid.Agents)
            {
                field = field is { IsDisposed: false } ? field : agent.FollowedField;
                if ((grid.Draw & GridGizmos.Paths) != 0)
                {
                    DrawPath(agent);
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
            WorldPoint centre = plane.ToPoint(position);
            Action<WorldPoint, WorldPoint> lines = Lines(plane, plane.LevelOf(position));
            Gizmos.color = agent.Paused ? Color.grey
                : agent.State is AgentState.Blocked or AgentState.Unreachable ? Color.red : Color.white;
            Sketch.Outline(Shape.Circle(centre, agent.Radius), lines);
            if (agent.HoldsPosition)
            {
                Sketch.Outline(Shape.Box(centre, new WorldPoint(2 * agent.Radius, 2 * agent.Radius)), lines);
            }
            if (agent.Facing != AgentFacing.None)
            {
                Sketch.Arrow(centre, Points.Scaled(agent.Facing.HeadingOf(plane, agent.transform), agent.Radius), lines);
            }
            if (agent.FollowsGround && agent.BaseOffset != 0)
            {
                Gizmos.DrawLine(position, plane.ToWorld(centre, plane.LevelOf(position) - agent.BaseOffset));
            }
            Gizmos.color = Color.yellow;
            if (agent.StoppingDistance > 0)
            {
                bool chases = agent.Target != null && agent.Target.TryGetComponent(out WayfieldAgent _);
                Sketch.Outline(Shape.Circle(centre, agent.StoppingDistance + (chases ? agent.Radius : 0)), lines);
            }
            if (agent.Target != null)
            {
                Gizmos.DrawLine(position, agent.Target.position);
            }
            Gizmos.color = Color.blue;
            if (plane.ToPoint(agent.DesiredVelocity) != default)
            {
                Sketch.Arrow(centre, plane.ToPoint(agent.DesiredVelocity), lines);
            }
            Gizmos.color = Color.magenta;
            if (agent.LinkEnd is Vector3 end)
            {
                Gizmos.DrawLine(position, end);
            }
            DrawPath(agent);
        }

        // A link has nothing else to be seen by.
        [DrawGizmo(GizmoType.Selected | GizmoType.NonSelected)]
        private static void DrawLink(WayfieldLink link, GizmoType type)
        {
            GroundPlane plane = PlaneOf(link);
            void DrawEnd(Vector3 end, Vector3 other, bool isExit)
            {
                Action<WorldPoint, WorldPoint> lines = Lines(plane, plane.LevelOf(end));
                WorldPoint direction = Points.Between(plane.ToPoint(other), plane.ToPoint(end));
                Sketch.Outline(Shape.Circle(plane.ToPoint(end), MarkRadius), lines);
                if (isExit && direction != default)
                {
                    Sketch.Arrow(plane.ToPoint(end), Points.Scaled(direction, 2 * MarkRadius / Points.Length(direction)), lines);
                }
            }
            Gizmos.color = !link.enabled ? Color.grey : link.Problem is null ? Color.magenta : Color.red;
            Gizmos.DrawLine(link.StartPosition, link.EndPosition);
            DrawEnd(link.StartPosition, link.EndPosition, link.TwoWay);
            DrawEnd(link.EndPosition, link.StartPosition, true);
        }

        [DrawGizmo(GizmoType.Selected)]
        private static void DrawObstacle(WayfieldObstacle obstacle, GizmoType type)
        {
            GroundPlane plane = PlaneOf(obstacle);
            Gizmos.color = Color.white;
            Sketch.Outline(obstacle.ShapeOn(plane), Lines(plane, plane.LevelOf(obstacle.transform.position)));
        }

        /// <summary>Outlines the cells that a grid of colliders will have.</summary>
        private static void DrawExtent(WayfieldGrid grid)
        {
            if (grid.Source != GridSource.Tilemaps)
            {
                (ColliderSource source, GroundPlane plane) = (grid.Colliders, grid.Plane);
                var size = new WorldPoint(source.Size.x * source.CellSize, source.Size.y * source.CellSize);
                Gizmos.color = Color.white;
                Sketch.Outline(Shape.Box(plane.ToPoint(grid.transform.position), size), Lines(plane, grid.Level));
            }
        }

        private static void DrawPath(WayfieldAgent agent)
        {
            agent.GetPath(Corners);
            Gizmos.color = Color.green;
            for (int index = 1; index < Corners.Count; index++)
            {
                Gizmos.DrawLine(Corners[index - 1], Corners[index]);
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
            (GroundPlane plane, float level) = (baked.Plane, grid.Level);
            Vector3 OnGround(WorldPoint point) =>
                plane.ToWorld(point, baked.Ground is null ? level : level + baked.Terrain.HeightAt(baked.Map.WorldToCell(point)));
            return new Sketch(baked, plane.ToPoint(focus), Reach, (from, to) => Gizmos.DrawLine(OnGround(from), OnGround(to)));
        }

        /// <summary>Outside play no grid is running, so the scene's own is looked for.</summary>
        private static GroundPlane PlaneOf(GridMember member)
        {
            WayfieldGrid? grid = member.Grid;
            if (grid == null)
            {
                WayfieldGrid[] all = UnityEngine.Object.FindObjectsByType<WayfieldGrid>(FindObjectsSortMode.None);
                grid = Array.Find(all, any => any.gameObject.scene == member.gameObject.scene)
                    ?? Array.Find(all, any => any.ServesOtherScenes);
            }
            return grid != null ? grid.Plane : GroundPlane.XY;
        }

        private static Action<WorldPoint, WorldPoint> Lines(GroundPlane plane, float level) =>
            (from, to) => Gizmos.DrawLine(plane.ToWorld(from, level), plane.ToWorld(to, level));
    }
}
