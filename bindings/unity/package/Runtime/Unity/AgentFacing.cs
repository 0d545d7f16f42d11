#nullable enable
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>The axis of a <see cref="WayfieldAgent"/> that is turned to its heading.</summary>
    public enum AgentFacing
    {
        /// <summary>Its rotation is left to the game.</summary>
        None,

        /// <summary>+z on the XZ plane, and +y on the XY plane.</summary>
        Forward,

        /// <summary>+x.</summary>
        Right,
    }

    /// <summary>Converts between a heading and a rotation.</summary>
    internal static class AgentFacingExtensions
    {
        public static WorldPoint HeadingOf(this AgentFacing facing, GroundPlane plane, Transform frame)
        {
            WorldPoint axis = facing == AgentFacing.Right ? new WorldPoint(1, 0) : new WorldPoint(0, 1);
            return plane.ToPoint(frame.rotation * plane.ToWorld(axis));
        }

        /// <summary>The angle about the axis that is off the plane, as Unity counts it.</summary>
        public static float DegreesFor(this AgentFacing facing, GroundPlane plane, WorldPoint heading)
        {
            float degrees = Points.Degrees(heading) - (facing == AgentFacing.Right ? 0 : 90);
            return plane == GroundPlane.XY ? degrees : -degrees;
        }
    }
}
