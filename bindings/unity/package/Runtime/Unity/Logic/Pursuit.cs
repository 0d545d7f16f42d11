#nullable enable
using System;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>
    /// Keeps an agent going after a transform. Another agent of its crowd is chased. For anything else it searches
    /// again only when the target has moved enough to matter.
    /// </summary>
    internal sealed class Pursuit
    {
        // How far the target may move before a new search, as a fraction of the distance to it.
        private const float Drift = 0.1f;

        private WayfieldAgent? quarry;
        private AgentOrder? given;
        private WorldPoint seen;
        private float givenHeight;

        /// <summary>What it last went after, which may since have been destroyed.</summary>
        public Transform? Target { get; private set; }

        public void End() => (Target, quarry, given) = (null, null, null);

        public void Update(Simulation simulation, CrowdAgent agent, Transform target, float stoppingDistance)
        {
            if (!ReferenceEquals(target, Target))
            {
                (Target, given) = (target, null);
                quarry = target.TryGetComponent(out WayfieldAgent found) ? found : null;
            }
            Vector3 place = target.position;
            WorldPoint position = simulation.Plane.ToPoint(place);
            AgentOrder order = quarry != null && quarry.InCrowd.Home == simulation
                ? AgentOrder.Chase(quarry.InCrowd.Id)
                : AgentOrder.GoTo(position);
            order.StopDistance = stoppingDistance;
            Vector3? destination = order.Kind == OrderKind.GoTo ? place : null;
            // A target that has only risen or fallen may be on another storey.
            bool changedStorey = destination.HasValue && agent.State != AgentState.AtLink
                && Math.Abs(place.y - givenHeight) >= simulation.Level?.Info.AgentHeight / 2;
            bool isDue = given is not AgentOrder last || changedStorey || (agent.HasLostOrder && !IsStillDone(agent, last, order))
                || IsOutdated(agent, last, order);
            seen = position;
            if (isDue)
            {
                // If this is refused, the next frame tries again.
                given = null;
                simulation.Order(agent, order, destination);
                (given, givenHeight) = (order, place.y);
            }
        }

        private static bool IsStillDone(CrowdAgent agent, in AgentOrder last, in AgentOrder order) =>
            agent.IsDone && last.Kind == OrderKind.GoTo && order.Kind == OrderKind.GoTo;

        private bool IsOutdated(CrowdAgent agent, in AgentOrder last, in AgentOrder order)
        {
            if (last.Kind != order.Kind || last.Quarry != order.Quarry || !last.StopDistance.Equals(order.StopDistance))
            {
                return true;
            }
            if (last.Target == order.Target || agent.State == AgentState.AtLink)
            {
                return false;
            }
            float gap = Points.Distance(agent.Position, order.Target);
            return agent.State == AgentState.Arrived
                ? gap > order.StopDistance
                : order.Target == seen || Points.Distance(last.Target, order.Target) > Drift * gap;
        }
    }
}
