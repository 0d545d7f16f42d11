#nullable enable
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>The two world axes that a map lies along.</summary>
    public enum GroundPlane
    {
        /// <summary>For 2D games.</summary>
        XY,

        /// <summary>For 3D games, where y is up.</summary>
        XZ,
    }

    /// <summary>Converts between Unity's positions and a map's.</summary>
    public static class GroundPlaneExtensions
    {
        /// <summary>Drops the coordinate that is off the plane.</summary>
        public static WorldPoint ToPoint(this GroundPlane plane, Vector3 position) =>
            new WorldPoint(position.x, plane == GroundPlane.XY ? position.y : position.z);

        /// <summary>Adds the coordinate that is off the plane.</summary>
        public static Vector3 ToWorld(this GroundPlane plane, WorldPoint point, float level = 0) =>
            plane == GroundPlane.XY ? new Vector3(point.X, point.Y, level) : new Vector3(point.X, level, point.Y);

        /// <summary>A position as the binding's calls for levels take it.</summary>
        public static WorldPoint3 ToPoint3(this Vector3 position) => new WorldPoint3(position.x, position.y, position.z);

        /// <summary>A point of a level as Unity's position.</summary>
        public static Vector3 ToVector3(this WorldPoint3 point) => new Vector3(point.X, point.Y, point.Z);

        /// <summary>The coordinate that is off the plane.</summary>
        public static float LevelOf(this GroundPlane plane, Vector3 position) =>
            plane == GroundPlane.XY ? position.z : position.y;
    }
}
