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

        /// <summary>
        /// 3D colliders count from this far above the ground, so that the floor does not. Flat ground is level with the
        /// grid's object.
        /// </summary>
        [Tooltip("3D colliders count from this far above the ground, or above this object if Ground is Nothing.")]
        public float Bottom = 0.1f;

        /// <summary>3D colliders count up to this far above the ground.</summary>
        [Tooltip("3D colliders count up to this far above the ground.")]
        public float Top = 2;

        /// <summary>The layers of the 3D colliders that are walked on. With none, the ground is flat.</summary>
        [Tooltip("The layers of the 3D colliders that are walked on. With Nothing, the ground is flat.")]
        public LayerMask Ground;

        /// <summary>How far above and below the grid's object the ground may be, up to 300.</summary>
        [Tooltip("How far above and below this object the ground may be.")]
        public float GroundRange = 50;

        /// <summary>The most that the ground may rise or fall from one cell to the next, in world units.</summary>
        [Tooltip("The most that the ground may rise or fall from one cell to the next.")]
        public float MaxStep = 0.6f;

        private const float MaxGroundRange = 300;

        int ITerrainSource.Fingerprint()
        {
            int hash = HashCode.Combine(Size.x, Size.y, CellSize, Inset, Bottom, Top);
            foreach (ColliderTerrain layer in Layers)
            {
                hash = HashCode.Combine(hash, (int)layer.Mask, layer.Terrain);
            }
            return HashCode.Combine(hash, (int)Ground, GroundRange, MaxStep);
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

        /// <summary>Null if the ground is flat.</summary>
        internal GroundProbe? GroundOf(WayfieldGrid grid, GroundPlane plane) =>
            grid.Source == GridSource.Colliders3D && Ground != 0 ? new GroundProbe(grid, plane, Ground, GroundRange) : null;

        /// <summary>Fills in a patch's heights, and gives the cells that have no ground.</summary>
        private static List<Cell> ReadHeights(GroundProbe ground, float level, in GridGeometry geometry, TerrainPatch patch)
        {
            var holes = new List<Cell>();
            patch.Heights = new short[patch.Cells.Length];
            for (int index = 0; index < patch.Heights.Length; index++)
            {
                Cell cell = patch.CellAt(index);
                if (ground.LevelAt(geometry.CentreOf(cell.X, cell.Y)) is float top)
                {
                    patch.Heights[index] = (short)MathF.Round((top - level) * TerrainPatch.HeightsPerUnit);
                }
                else
                {
                    holes.Add(cell);
                }
            }
            return holes;
        }

        private void Read2D(WayfieldGrid grid, GroundPlane plane, in GridGeometry geometry, TerrainPatch patch)
        {
            var query = new BoxQuery2D(grid, plane, _ => true);
            foreach (ColliderTerrain layer in Layers)
            {
                var test = new InsetTest(geometry, patch, Inset, (centre, size, _, _) => query.Touches(centre, size, layer.Mask));
                patch.Paint(geometry, test, layer.Terrain);
            }
        }

        private void Read3D(WayfieldGrid grid, GroundPlane plane, GridGeometry geometry, TerrainPatch patch)
        {
            if (!(Top > Bottom))
            {
                throw new InvalidOperationException("The grid's Top must be above its Bottom.");
            }
            if (Ground != 0 && !(GroundRange > 0 && GroundRange <= MaxGroundRange))
            {
                throw new InvalidOperationException($"The grid's Ground Range must be above 0 and at most {MaxGroundRange}.");
            }
            if (Ground != 0 && !(MaxStep > 0 && MaxStep < Top))
            {
                throw new InvalidOperationException("The grid's Max Step must be above 0 and under its Top.");
            }
            (var query, float level) = (new BoxQuery3D(grid), plane.LevelOf(grid.transform.position));
            void Paint(int mask, float bottom, byte terrain)
            {
                bool Touches(WorldPoint centre, WorldPoint size, float lowest, float highest)
                {
                    (float low, float high) = (level + lowest + bottom, level + highest + Top);
                    Vector3 half = plane.ToWorld(Points.Scaled(size, 0.5f), (high - low) / 2);
                    return query.Touches(plane.ToWorld(centre, (low + high) / 2), half, mask);
                }
                patch.Paint(geometry, new InsetTest(geometry, patch, Inset, Touches), terrain);
            }

            List<Cell>? holes = GroundOf(grid, plane) is GroundProbe ground ? ReadHeights(ground, level, geometry, patch) : null;
            foreach (ColliderTerrain layer in Layers)
            {
                Paint(layer.Mask & ~Ground, Bottom, layer.Terrain);
            }
            if (holes != null)
            {
                // Ground that stands too high in part of a cell is a wall there, though the ray missed it.
                Paint(Ground, MaxStep, 0);
                holes.ForEach(cell => patch.Set(cell, 0));
            }
        }
    }
}
