#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Wayfield.Unity
{
    /// <summary>Asks, for one bake, whether boxes touch the 2D scenery of a grid's physics scene.</summary>
    internal sealed class BoxQuery2D
    {
        private readonly Dictionary<Collider2D, bool> verdicts = new Dictionary<Collider2D, bool>();
        private readonly Predicate<Collider2D> counts;
        private readonly PhysicsScene2D physics;
        private Collider2D[] found = new Collider2D[8];

        /// <summary>Brings physics up to date. Only scenery that <paramref name="counts"/> is looked for.</summary>
        public BoxQuery2D(WayfieldGrid grid, GroundPlane plane, Predicate<Collider2D> counts)
        {
            if (plane != GroundPlane.XY)
            {
                throw new InvalidOperationException("2D colliders lie on the XY plane. Set the grid's Plane to XY.");
            }
            // Left to itself, a tilemap's collider shows new tiles only at the end of the frame.
            foreach (TilemapCollider2D tiles in UnityEngine.Object.FindObjectsByType<TilemapCollider2D>(FindObjectsSortMode.None))
            {
                if (tiles.hasTilemapChanges)
                {
                    tiles.ProcessTilemapChanges();
                    if (tiles.TryGetComponent(out CompositeCollider2D composite))
                    {
                        composite.GenerateGeometry();
                    }
                }
            }
            Physics2D.SyncTransforms();
            (physics, this.counts) = (grid.gameObject.scene.GetPhysicsScene2D(), counts);
        }

        public bool Touches(WorldPoint centre, WorldPoint size, int mask, float degrees = 0)
        {
            var filter = new ContactFilter2D { useTriggers = false, useLayerMask = true, layerMask = mask };
            while (true)
            {
                int count = physics.OverlapBox(
                    new Vector2(centre.X, centre.Y), new Vector2(size.X, size.Y), degrees, filter, found);
                for (int index = 0; index < count; index++)
                {
                    Collider2D collider = found[index];
                    if (!verdicts.TryGetValue(collider, out bool verdict))
                    {
                        verdicts[collider] = verdict = counts(collider) && Scenery.Includes(collider);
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
                found = new Collider2D[2 * count];
            }
        }
    }
}
