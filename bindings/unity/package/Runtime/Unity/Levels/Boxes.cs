#nullable enable
using System;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>Measures of boxes in a world whose y is up.</summary>
    internal static class Boxes
    {
        public static WorldBox Of(Bounds bounds) => new WorldBox(bounds.min.ToPoint3(), bounds.max.ToPoint3());

        public static WorldBox Union(WorldBox a, WorldBox b) => new WorldBox(
            new WorldPoint3(Math.Min(a.Min.X, b.Min.X), Math.Min(a.Min.Y, b.Min.Y), Math.Min(a.Min.Z, b.Min.Z)),
            new WorldPoint3(Math.Max(a.Max.X, b.Max.X), Math.Max(a.Max.Y, b.Max.Y), Math.Max(a.Max.Z, b.Max.Z)));

        /// <summary>Whether they come within a gap of each other, as seen from above.</summary>
        public static bool AreNear(WorldBox a, WorldBox b, float gap = 0) =>
            a.Min.X <= b.Max.X + gap && b.Min.X <= a.Max.X + gap && a.Min.Z <= b.Max.Z + gap && b.Min.Z <= a.Max.Z + gap;
    }
}
