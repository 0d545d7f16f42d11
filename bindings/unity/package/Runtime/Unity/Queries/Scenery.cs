#nullable enable
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>
    /// Tells the colliders and meshes that are baked from those that move: an agent's, an obstacle's, a character controller, or
    /// a dynamic body's. These would leave a wall where they happened to stand.
    /// </summary>
    internal static class Scenery
    {
        public static bool Includes(Collider collider)
        {
            Rigidbody body = collider.attachedRigidbody;
            return collider is not CharacterController && (body == null || body.isKinematic) && !IsOfMover(collider);
        }

        public static bool Includes(Renderer renderer)
        {
            Rigidbody body = renderer.GetComponentInParent<Rigidbody>();
            return renderer.GetComponentInParent<CharacterController>() == null && (body == null || body.isKinematic) && !IsOfMover(renderer);
        }

        public static bool Includes(Collider2D collider)
        {
            Rigidbody2D body = collider.attachedRigidbody;
            // A composite brings a body with it, which levels often leave dynamic and freeze.
            bool isFixed = body == null || body.bodyType != RigidbodyType2D.Dynamic || collider is CompositeCollider2D;
            return isFixed && !IsOfMover(collider);
        }

        private static bool IsOfMover(Component collider) =>
            collider.GetComponentInParent<WayfieldAgent>() != null || collider.GetComponentInParent<WayfieldObstacle>() != null;
    }
}
