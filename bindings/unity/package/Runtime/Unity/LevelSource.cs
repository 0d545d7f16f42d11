#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>Which components a 3D level is baked from.</summary>
    public enum LevelShapes
    {
        /// <summary>Box, sphere, capsule, mesh and terrain colliders.</summary>
        Colliders,

        /// <summary>What mesh renderers and terrains draw.</summary>
        Meshes,
    }

    /// <summary>How a 3D level is baked from the triangles of the loaded scenes. Lengths are in world units.</summary>
    [Serializable]
    public sealed class LevelSource
    {
        /// <summary>Which components it takes.</summary>
        [Tooltip("Colliders, or what mesh renderers and terrains draw. Meshes must have Read/Write enabled.")]
        public LevelShapes Shapes;

        /// <summary>The layers that it takes, each with the terrain of its ground. Later ones hide earlier ones.</summary>
        [Tooltip("Later ones hide earlier ones. Terrain 0 is in the way, and is never stood on.")]
        public List<ColliderTerrain> Layers = new List<ColliderTerrain> { new ColliderTerrain { Mask = ~0, Terrain = 1 } };

        /// <summary>The trees of terrains are in the way, by the box, sphere and capsule colliders of their prefabs.</summary>
        [Tooltip("The trees of terrains are in the way, by the box, sphere and capsule colliders of their prefabs.")]
        public bool Trees = true;

        /// <summary>What it reaches over in x and z, centred on the grid's object. With zeros, it is all that there is.</summary>
        [Tooltip("What it reaches over in x and z, centred on this object. With zeros it takes everything, and grows.")]
        public Vector2 Size;

        /// <summary>The side of a cell. About half the agent's radius serves well.</summary>
        [Tooltip("About half the agent's radius serves well. Halving it takes four times the time and memory.")]
        public float CellSize = 0.25f;

        /// <summary>The headroom that ground needs.</summary>
        [Tooltip("The headroom that ground needs.")]
        public float AgentHeight = 2;

        /// <summary>Gives its body size to each profile that has none of its own.</summary>
        [Tooltip("Gives its body size to each profile that has none. An agent's Radius may be up to this.")]
        public float AgentRadius = 0.5f;

        /// <summary>The highest step that is walked up or down. Zero means two ninths of the agent's height.</summary>
        [Tooltip("The highest step that is walked up or down. 0 means two ninths of Agent Height.")]
        public float StepHeight = 0.4f;

        /// <summary>The steepest slope that is walked on, in degrees.</summary>
        [Tooltip("The steepest slope that is walked on, in degrees.")]
        [Range(1, 85)]
        public float MaxSlope = 45;

        /// <summary>Ledges get links down to ground that is no further below. Zero makes none.</summary>
        [Tooltip("Ledges get links down to ground that is no further below. 0 makes none.")]
        public float DropHeight;

        /// <summary>Ledges get links across gaps that are no wider. Zero makes none.</summary>
        [Tooltip("Ledges get links across gaps that are no wider. 0 makes none.")]
        public float JumpDistance;

        internal int Fingerprint()
        {
            int hash = HashCode.Combine(CellSize, AgentHeight, AgentRadius, StepHeight, MaxSlope, DropHeight, JumpDistance);
            foreach (ColliderTerrain layer in Layers)
            {
                hash = HashCode.Combine(hash, (int)layer.Mask, layer.Terrain);
            }
            return HashCode.Combine(hash, (int)Shapes, Trees, Size.x, Size.y);
        }

        /// <summary>The terrain of what is on a layer, or null if that is not baked.</summary>
        internal byte? TerrainOf(int layer)
        {
            byte? terrain = null;
            foreach (ColliderTerrain listed in Layers)
            {
                terrain = ((listed.Mask >> layer) & 1) != 0 ? listed.Terrain : terrain;
            }
            return terrain;
        }

        /// <summary>The library's settings. Their bounds have no height, and are all zeros unless there is a size.</summary>
        internal LevelOptions OptionsAbout(Vector3 centre)
        {
            bool hasSize = Size.x != 0 || Size.y != 0;
            if (hasSize && !(Size.x > 0 && Size.y > 0))
            {
                throw new InvalidOperationException("The level's Size must be above zero both ways, or all zeros.");
            }
            (var middle, var half) = (new Vector3(centre.x, 0, centre.z), new Vector3(Size.x / 2, 0, Size.y / 2));
            return new LevelOptions
            {
                CellSize = CellSize,
                AgentHeight = AgentHeight,
                AgentRadius = AgentRadius,
                StepHeight = StepHeight,
                MaxSlope = MaxSlope,
                DropHeight = DropHeight,
                JumpDistance = JumpDistance,
                Bounds = hasSize ? new WorldBox((middle - half).ToPoint3(), (middle + half).ToPoint3()) : default,
            };
        }
    }
}
