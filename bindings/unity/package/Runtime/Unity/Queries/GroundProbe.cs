#nullable enable
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>Finds the top of the ground by a ray from above. The bake and the agents share it, and so agree.</summary>
    internal sealed class GroundProbe
    {
        private readonly PhysicsScene physics;
        private readonly GroundPlane plane;
        private readonly int mask;
        private readonly float start;
        private readonly float length;
        private RaycastHit[] hits = new RaycastHit[8];

        /// <summary>It looks within <paramref name="range"/> of the level of the grid's object.</summary>
        public GroundProbe(WayfieldGrid grid, GroundPlane plane, int mask, float range)
        {
            (physics, this.plane, this.mask) = (grid.gameObject.scene.GetPhysicsScene(), plane, mask);
            (start, length) = (plane.LevelOf(grid.transform.position) + range, 2 * range);
        }

        /// <summary>The ground's coordinate off the plane, or null where there is none.</summary>
        public float? LevelAt(WorldPoint point)
        {
            (Vector3 origin, Vector3 down) = (plane.ToWorld(point, start), plane.ToWorld(default, -1));
            int count;
            // Hits come in no order, so a full buffer may lack the highest.
            while ((count = physics.Raycast(origin, down, hits, length, mask, QueryTriggerInteraction.Ignore)) == hits.Length)
            {
                hits = new RaycastHit[2 * count];
            }
            float? top = null;
            for (int index = 0; index < count; index++)
            {
                float level = plane.LevelOf(hits[index].point);
                if (!(level <= top) && Scenery.Includes(hits[index].collider))
                {
                    top = level;
                }
            }
            return top;
        }
    }
}
