#nullable enable
using System;

namespace Wayfield.Unity
{
    /// <summary>Measures on the ground plane.</summary>
    internal static class Points
    {
        public const float DegreesPerRadian = 180 / MathF.PI;

        public static WorldPoint Between(WorldPoint from, WorldPoint to) => new WorldPoint(to.X - from.X, to.Y - from.Y);

        public static WorldPoint Scaled(WorldPoint vector, float factor) => new WorldPoint(vector.X * factor, vector.Y * factor);

        public static float Length(WorldPoint vector) => MathF.Sqrt((vector.X * vector.X) + (vector.Y * vector.Y));

        public static float Distance(WorldPoint from, WorldPoint to) => Length(Between(from, to));

        /// <summary>A direction's angle in degrees, from +X toward +Y.</summary>
        public static float Degrees(WorldPoint direction) => MathF.Atan2(direction.Y, direction.X) * DegreesPerRadian;
    }
}
