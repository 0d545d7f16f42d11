#nullable enable
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>A character controller. On the XZ plane it also falls, which Move does not do by itself.</summary>
    internal sealed class ControllerBody : GameBody
    {
        private readonly CharacterController controller;
        private float fall;

        public ControllerBody(WayfieldAgent agent, GroundPlane plane, CharacterController controller) : base(agent, plane)
        {
            // Physics may not have heard yet where a new object was put.
            this.controller = controller;
            Physics.SyncTransforms();
        }

        public override bool IsUsable => controller != null;

        protected override void Drive(float seconds)
        {
            if (!controller.enabled)
            {
                return;
            }
            TurnTransform();
            fall = Plane == GroundPlane.XZ ? (controller.isGrounded ? 0 : fall) + (Physics.gravity.y * seconds) : 0;
            // Move calls the game's scripts, which may destroy anything, so it comes last.
            controller.Move(Plane.ToWorld(Points.Scaled(InCrowd.Velocity, seconds), fall * seconds));
        }
    }
}
