#nullable enable
using System;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>An agent's order, in a form that can be given to the crowd of any map.</summary>
    internal struct KeptOrder
    {
        private AgentOrder order;

        // A position waits for a map to say which plane it is on.
        private Vector3? destination;
        private GridField? gridField;
        private bool takesStoppingDistance;

        // The map that last took the order, and where the first cell of its goal lay.
        private Map? map;
        private Vector3 goalPosition;

        public KeptOrder(in AgentOrder order, Vector3? destination = null) : this() => (this.order, this.destination) = (order, destination);

        public readonly Vector3? Destination => destination;

        public readonly OrderKind Kind => order.Kind;

        /// <summary>The field that it was last given with.</summary>
        public readonly FlowField? Field => order.Field;

        public static KeptOrder GoTo(Vector3 destination) =>
            new KeptOrder(AgentOrder.GoTo(default), destination) { takesStoppingDistance = true };

        public static KeptOrder Follow(FlowField field) =>
            new KeptOrder(AgentOrder.Follow(field)) { takesStoppingDistance = true };

        public static KeptOrder Follow(GridField field) =>
            new KeptOrder(new AgentOrder { Kind = OrderKind.FollowField }) { gridField = field, takesStoppingDistance = true };

        /// <summary>Whether it was given with another stopping distance than the agent now has.</summary>
        public readonly bool IsStale(float stoppingDistance) =>
            takesStoppingDistance && !order.StopDistance.Equals(stoppingDistance);

        /// <summary>Whether it needs something that is gone, or that belongs to another map.</summary>
        public readonly bool IsLostOn(Simulation simulation) => gridField?.IsDisposed ?? order.Kind switch
        {
            OrderKind.FollowField => order.Field?.IsDisposed == true || (map != null && map != simulation.Map),
            OrderKind.FollowPath => order.Path?.IsDisposed == true,
            _ => false,
        };

        public readonly AgentOrder For(Simulation simulation, float stoppingDistance)
        {
            AgentOrder given = order;
            if (destination is Vector3 position)
            {
                given.Target = simulation.Plane.ToPoint(position);
            }
            if (takesStoppingDistance)
            {
                given.StopDistance = stoppingDistance;
            }
            if (gridField != null)
            {
                given.Field = gridField.On(simulation);
            }
            if (given.Kind == OrderKind.GoToGoal && given.Goal.Tags == 0 && map != null && map != simulation.Map)
            {
                (Goal goal, Cell first) = (given.Goal, simulation.CellAt(goalPosition));
                goal.Target = new CellRect(first.X, first.Y, goal.Target.Width, goal.Target.Height);
                given.Goal = goal;
            }
            return given;
        }

        /// <summary>
        /// Notes that a crowd took it. If it is given again, a squad's member goes alone, and a path, which its owner
        /// may have reused by then, is only its end.
        /// </summary>
        public void NoteGiven(Simulation simulation, in AgentOrder given)
        {
            (order, map) = (given, simulation.Map);
            order.Formation = SquadFormation.None;
            if (given.Kind == OrderKind.GoToGoal)
            {
                var first = new Cell(given.Goal.Target.X, given.Goal.Target.Y);
                goalPosition = simulation.Level?.GroundOf(first) is float ground
                    ? simulation.Plane.ToWorld(map.CellToWorld(first), ground)
                    : simulation.Plane.ToWorld(simulation.Geometry.CentreOf(first.X, first.Y));
            }
            else if (given.Kind == OrderKind.FollowPath)
            {
                Span<PathPoint> points = simulation.PointsOf(given.Path!);
                PathPoint end = points.IsEmpty ? default : points[points.Length - 1];
                order.Kind = points.IsEmpty ? OrderKind.Stop : OrderKind.GoTo;
                (order.Path, order.Target, order.Floor) = (null, end.Position, end.Floor);
            }
            // A level's floors may get other numbers at a bake.
            if (destination is null && order.Kind is OrderKind.GoTo or OrderKind.Seek
                && simulation.Level?.GroundOf(map.WorldToCell(order.Target, order.Floor)) is float height)
            {
                (destination, order.Floor) = (simulation.Plane.ToWorld(order.Target, height), 0);
            }
        }
    }
}
