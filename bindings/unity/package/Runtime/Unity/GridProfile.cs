#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>What one terrain costs a <see cref="GridProfile"/>.</summary>
    [Serializable]
    public struct TerrainCost
    {
        /// <summary>The terrain.</summary>
        public byte Terrain;

        /// <summary>From 1/16 to 1024. Zero leaves the terrain at its default.</summary>
        [Tooltip("From 1/16 to 1024. 0 leaves the terrain at its default.")]
        public float Cost;

        /// <summary>The terrain cannot be entered, whatever its cost.</summary>
        public bool Blocked;
    }

    /// <summary>A kind of unit. Zeros, which the inspector gives a new item of a list, are the defaults.</summary>
    [Serializable]
    public sealed class GridProfile
    {
        /// <summary>A label for the inspector.</summary>
        public string Name = "";

        /// <summary>The width of its body in cells, up to 16. Zero means 1, or on a level the width of its agent.</summary>
        [Tooltip("The width of its body in cells. 0 means 1, or on a level what its Agent Radius needs.")]
        public int BodySize;

        /// <summary>Terrains whose cost is not their own number.</summary>
        [Tooltip("Terrains whose cost is not their own number.")]
        public List<TerrainCost> Costs = new List<TerrainCost>();

        /// <summary>It can enter only the terrains that have a cost in <see cref="Costs"/>.</summary>
        [Tooltip("It can enter only the terrains that are listed with a cost.")]
        public bool BlockUnlisted;

        /// <summary>The most height between one cell and the next, in world units. Zero adds no limit to a level's.</summary>
        [Tooltip("The most height between one cell of a level and the next. 0 adds no limit to the level's.")]
        public float MaxStep;

        /// <summary>The cost of climbing one world unit.</summary>
        [Tooltip("The cost of climbing one world unit, where a step on the level costs 1.")]
        public float ClimbCost;

        /// <summary>What a diagonal step costs, where a straight one costs 1.</summary>
        [Tooltip("What a diagonal step costs, where a straight one costs 1.")]
        public DiagonalCost DiagonalCost;

        internal int Fingerprint()
        {
            int hash = HashCode.Combine(BodySize, BlockUnlisted, MaxStep, ClimbCost, (int)DiagonalCost);
            foreach (TerrainCost cost in Costs)
            {
                hash = HashCode.Combine(hash, cost.Terrain, cost.Cost, cost.Blocked);
            }
            return hash;
        }

        internal Profile ToProfile(Diagonals diagonals, int defaultBodySize, float heightUnit)
        {
            if (!(MaxStep >= 0))
            {
                throw new ArgumentException("Its Max Step must be zero or more.");
            }
            int? limit = MaxStep > 0 ? (int)MathF.Round(Math.Min(MaxStep / heightUnit, ushort.MaxValue)) : null;
            var profile = new Profile
            {
                BodySize = BodySize == 0 ? defaultBodySize : BodySize,
                BlockUnlisted = BlockUnlisted,
                Diagonals = diagonals,
                DiagonalCost = DiagonalCost,
                MaxStepUp = limit,
                MaxStepDown = limit,
                AscentCost = ClimbCost * heightUnit,
            };
            foreach (TerrainCost cost in Costs)
            {
                profile.Costs[cost.Terrain] = cost.Blocked ? Profile.Blocked : cost.Cost;
            }
            return profile;
        }
    }
}
