#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>The terrain of the cells that some colliders touch.</summary>
    [Serializable]
    public struct ColliderTerrain
    {
        /// <summary>The layers of the colliders. Triggers are ignored.</summary>
        public LayerMask Mask;

        /// <summary>With profile 0, terrain 0 is a wall and any other is its own cost.</summary>
        [Tooltip("0 is a wall; any other is its own cost.")]
        public byte Terrain;
    }

    /// <summary>
    /// How a grid of squares, centred on its object, is baked from colliders. Untouched cells get terrain 1.
    /// </summary>
    [Serializable]
    public sealed class ColliderSource : ITerrainSource
    {
        /// <summary>The number of columns and rows.</summary>
        [Tooltip("Columns and rows, centred on this object.")]
        public Vector2Int Size = new Vector2Int(64, 64);

        /// <summary>The side of a cell, in world units.</summary>
        public float CellSize = 1;

        /// <summary>Later ones hide earlier ones. At first, colliders on the Default layer are walls.</summary>
        [Tooltip("Later ones hide earlier ones. Agents, obstacles and dynamic bodies are never baked.")]
        public List<ColliderTerrain> Layers = new List<ColliderTerrain> { new ColliderTerrain { Mask = 1 } };

        /// <summary>
        /// The fraction of a cell at each edge where a collider does not block it. A wall that lies only there is a
        /// thin wall.
        /// </summary>
        [Tooltip("The fraction of a cell at each edge where a collider makes only a thin wall.")]
        [Range(0, 0.49f)]
        public float Inset = 0.05f;

        /// <summary>3D colliders count from this far above the grid's object, so that the floor does not.</summary>
        [Tooltip("3D colliders count from this far above this object.")]
        public float Bottom = 0.1f;

        /// <summary>3D colliders count up to this far above the grid's object.</summary>
        [Tooltip("3D colliders count up to this far above this object.")]
        public float Top = 2;

        int ITerrainSource.Fingerprint()
        {
            int hash = HashCode.Combine(Size.x, Size.y, CellSize, Inset, Bottom, Top);
            foreach (ColliderTerrain layer in Layers)
            {
                hash = HashCode.Combine(hash, (int)layer.Mask, layer.Terrain);
            }
            return hash;
        }

        GroundPlane ITerrainSource.NaturalPlane(WayfieldGrid grid) =>
            grid.Source == GridSource.Colliders3D ? GroundPlane.XZ : GroundPlane.XY;

        GridGeometry ITerrainSource.Measure(WayfieldGrid grid, GroundPlane plane) =>
            GridGeometry.Centred(plane.ToPoint(grid.transform.position), Size.x, Size.y, CellSize);

        TerrainPatch ITerrainSource.Read(WayfieldGrid grid, GroundPlane plane, GridGeometry geometry, CellRect cells)
        {
            if (!(Inset >= 0 && Inset < 0.5f))
            {
                throw new InvalidOperationException("The grid's Inset must be at least 0 and under 0.5.");
            }
            var patch = new TerrainPatch(cells, 1);
            if (grid.Source == GridSource.Colliders2D)
            {
                Read2D(grid, plane, geometry, patch);
            }
            else
            {
                Read3D(grid, plane, geometry, patch);
            }
            return patch;
        }

        private void Read2D(WayfieldGrid grid, GroundPlane plane, in GridGeometry geometry, TerrainPatch patch)
        {
            var query = new BoxQuery2D(grid, plane, _ => true);
            foreach (ColliderTerrain layer in Layers)
            {
                var test = new InsetTest(geometry, Inset, (centre, size) => query.Touches(centre, size, layer.Mask));
                patch.Paint(geometry, test, layer.Terrain);
            }
        }

        private void Read3D(WayfieldGrid grid, GroundPlane plane, GridGeometry geometry, TerrainPatch patch)
        {
            if (!(Top > Bottom))
            {
                throw new InvalidOperationException("The grid's Top must be above its Bottom.");
            }
            (var query, float middle) = (new BoxQuery3D(grid), plane.LevelOf(grid.transform.position) + ((Bottom + Top) / 2));
            foreach (ColliderTerrain layer in Layers)
            {
                bool Touches(WorldPoint centre, WorldPoint size) => query.Touches(
                    plane.ToWorld(centre, middle), plane.ToWorld(Points.Scaled(size, 0.5f), (Top - Bottom) / 2), layer.Mask);
                patch.Paint(geometry, new InsetTest(geometry, Inset, Touches), layer.Terrain);
            }
        }
    }
}
