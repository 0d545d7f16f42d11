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
            FlowField? field = grid.DrawnField;
            foreach (WayfieldAgent agent in grid.Agents)
            {
                field = field is { IsDisposed: false } ? field : agent.FollowedField;
                if ((grid.Draw & GridGizmos.Paths) != 0)
                {
                    DrawPath(agent);
                }
            }
            Link[] links = baked.Level is null ? Array.Empty<Link>() : Array.ConvertAll(baked.Map.Links.ToArray(), baked.Map.GetLink);
            for (int floor = 0; floor < (baked.Level is null ? 1 : baked.Map.Info.FloorCount); floor++)
            {
                Sketch sketch = SketchOf(grid, baked, floor);
                if ((grid.Draw & GridGizmos.Cells) != 0)
                {
                    DrawCells(baked, links, sketch);
                }
                if ((grid.Draw & GridGizmos.Sectors) != 0)
                {
                    Gizmos.color = Color.blue;
                    sketch.Sectors();
                }
                if ((grid.Draw & GridGizmos.Field) != 0)
                {
                    DrawField(field, sketch);
                }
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
            (GroundPlane plane, bool hasHeights) = (PlaneOf(obstacle), GridOf(obstacle) is { Source: GridSource.Level3D });
            Shape shape = obstacle.ShapeOn(plane, hasHeights);
            Gizmos.color = Color.white;
            Sketch.Outline(shape, Lines(plane, hasHeights ? shape.Bottom : plane.LevelOf(obstacle.transform.position)));
            if (hasHeights)
            {
                Sketch.Outline(shape, Lines(plane, shape.Top));
                Sketch.Outline(shape, (corner, _) => Gizmos.DrawLine(plane.ToWorld(corner, shape.Bottom), plane.ToWorld(corner, shape.Top)));
            }
        }

        /// <summary>Outlines what a grid of colliders, or a level with a size, will reach over.</summary>
        private static void DrawExtent(WayfieldGrid grid)
        {
            ColliderSource source = grid.Colliders;
            WorldPoint size = grid.Source switch
            {
                GridSource.Tilemaps => default,
                GridSource.Level3D => new WorldPoint(grid.Level3D.Size.x, grid.Level3D.Size.y),
                _ => new WorldPoint(source.Size.x * source.CellSize, source.Size.y * source.CellSize),
            };
            if (size != default)
            {
                Gizmos.color = Color.white;
                Sketch.Outline(Shape.Box(grid.Plane.ToPoint(grid.transform.position), size), Lines(grid.Plane, grid.Level));
            }
        }

        private static void DrawCells(Simulation baked, Link[] links, Sketch sketch)
        {
            Gizmos.color = Color.yellow;
            sketch.CostlyCells();
            if (baked.Terrain is BakedTerrain terrain)
            {
                Gizmos.color = Color.red;
                sketch.BlockedCells();
                sketch.ThinWalls(terrain);
                return;
            }
            static void Line(WorldPoint3 from, WorldPoint3 to) => Gizmos.DrawLine(from.ToVector3(), to.ToVector3());
            Gizmos.color = Color.white;
            LevelSketch.Ground(baked.Map, sketch.Window, Line);
            Gizmos.color = Color.magenta;
            LevelSketch.Ledges(baked.Map, links, sketch.Window, Line);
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

        private static Sketch SketchOf(WayfieldGrid grid, Simulation baked, int floor)
        {
            SceneView? view = SceneView.lastActiveSceneView;
            Vector3 focus = view != null ? view.pivot : grid.transform.position;
            (GroundPlane plane, float level) = (baked.Plane, grid.Level);
            float? LevelAt(WorldPoint point) => baked.Level is null ? level : baked.Level.GroundOf(baked.Map.WorldToCell(point, floor));
            void Line(WorldPoint from, WorldPoint to)
            {
                if (LevelAt(from) is float start && LevelAt(to) is float end)
                {
                    Gizmos.DrawLine(plane.ToWorld(from, start), plane.ToWorld(to, end));
                }
            }
            return new Sketch(baked, plane.ToPoint(focus), Reach, floor, Line);
        }

        private static GroundPlane PlaneOf(GridMember member) => GridOf(member) is WayfieldGrid grid ? grid.Plane : GroundPlane.XY;

        /// <summary>Outside play no grid is running, so the scene's own is looked for.</summary>
        private static WayfieldGrid? GridOf(GridMember member)
        {
            WayfieldGrid? grid = member.Grid;
            if (grid == null)
            {
                WayfieldGrid[] all = UnityEngine.Object.FindObjectsByType<WayfieldGrid>(FindObjectsSortMode.None);
                grid = Array.Find(all, any => any.gameObject.scene == member.gameObject.scene)
                    ?? Array.Find(all, any => any.ServesOtherScenes);
            }
            return grid;
        }

        private static Action<WorldPoint, WorldPoint> Lines(GroundPlane plane, float level) =>
            (from, to) => Gizmos.DrawLine(plane.ToWorld(from, level), plane.ToWorld(to, level));
    }
}
