#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>Asks, for one bake, whether boxes touch the 3D scenery of a grid's physics scene.</summary>
    internal sealed class BoxQuery3D
    {
        private readonly Dictionary<Collider, bool> verdicts = new Dictionary<Collider, bool>();
        private readonly PhysicsScene physics;
        private Collider[] found = new Collider[8];

        /// <summary>Brings physics up to date.</summary>
        public BoxQuery3D(WayfieldGrid grid)
        {
            Physics.SyncTransforms();
            physics = grid.gameObject.scene.GetPhysicsScene();
        }

        public bool Touches(Vector3 centre, Vector3 half, int mask)
        {
            while (true)
            {
                int count = physics.OverlapBox(centre, half, found, Quaternion.identity, mask, QueryTriggerInteraction.Ignore);
                for (int index = 0; index < count; index++)
                {
                    Collider collider = found[index];
                    if (!verdicts.TryGetValue(collider, out bool verdict))
                    {
                        verdicts[collider] = verdict = Scenery.Includes(collider);
                    }
                    if (verdict)
                    {
                        return true;
                    }
                }
                if (count < found.Length)
                {
                    return false;
                }
                found = new Collider[2 * count];
            }
        }
    }
}
