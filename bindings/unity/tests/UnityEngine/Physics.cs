// Every collider is a box along the axes. A body moves along one axis at a time, and stops at colliders that have none.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public enum CollisionFlags { None = 0, Sides = 1, Above = 2, Below = 4 }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
        public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>();
        public Bounds bounds => new Bounds(transform.position + Vector3.Scale(Centre, transform.localScale), Vector3.Scale(Size, transform.localScale));

        internal virtual Vector3 Centre => default;
        internal virtual Vector3 Size => new Vector3(1, 1, 1);
    }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = new Vector3(1, 1, 1);

        internal override Vector3 Centre => center;
        internal override Vector3 Size => size;
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;

        internal override Vector3 Centre => center;
        internal override Vector3 Size => new Vector3(2, 2, 2) * radius;
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 1;
        public int direction { get; set; } = 1;

        internal override Vector3 Centre => center;
        internal override Vector3 Size => new Vector3(2 * radius, 2 * radius, 2 * radius) { [direction] = Math.Max(height, 2 * radius) };
    }

    public class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
        public bool convex { get; set; }

        internal override Vector3 Centre => sharedMesh?.bounds.center ?? default;
        internal override Vector3 Size => sharedMesh?.bounds.size ?? default;
    }

    /// <summary>As in Unity, it moves from where physics last saw it, and so undoes a move that was not synced.</summary>
    public class CharacterController : Collider
    {
        internal Vector3? Known;

        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public float minMoveDistance { get; set; } = 0.001f;
        public bool isGrounded { get; private set; }

        internal override Vector3 Size => new Vector3(2 * radius, height, 2 * radius);

        public CollisionFlags Move(Vector3 motion)
        {
            if (motion.magnitude < minMoveDistance)
            {
                return CollisionFlags.None;
            }
            Vector3 from = Known ?? transform.position;
            Known = transform.position = Physics.Slide(new Bounds(from, bounds.size), motion, Physics.Solids());
            isGrounded = transform.position.y > from.y + motion.y + 1e-6f;
            return isGrounded ? CollisionFlags.Below : CollisionFlags.None;
        }
    }

    /// <summary>As in Unity, it hears of a change to its transform only when physics next runs.</summary>
    public class Rigidbody : Component
    {
        private Vector3 moving;
        private Vector3? published, goal;

        public Vector3 position { get; set; }
        public bool isKinematic { get; set; }
        public bool freezeRotation { get; set; }

        public Vector3 velocity
        {
            get => moving;
            set => moving = isKinematic ? throw new InvalidOperationException("A kinematic body takes no velocity.") : value;
        }

        /// <summary>Its name in Unity 6.</summary>
        public Vector3 linearVelocity { get => velocity; set => velocity = value; }

        public void MovePosition(Vector3 position) => goal = position;
        public void MoveRotation(Quaternion rotation) => transform.rotation = rotation;

        internal void Simulate()
        {
            position = published?.Is(transform.position) == true ? position : transform.position;
            if (!isKinematic)
            {
                Vector3 from = position, size = GetComponent<Collider>()?.bounds.size ?? default;
                moving += Physics.gravity * Time.fixedDeltaTime;
                position = Physics.Slide(new Bounds(from, size), moving * Time.fixedDeltaTime, Physics.Solids());
                moving = (position - from) * (1 / Time.fixedDeltaTime);
            }
            (position, goal) = (goal ?? position, null);
            published = transform.position = position;
        }
    }

    public static class PhysicsSceneExtensions
    {
        public static PhysicsScene GetPhysicsScene(this Scene scene) => default;
    }

    public struct PhysicsScene
    {
        public static bool operator ==(PhysicsScene lhs, PhysicsScene rhs) => true;
        public static bool operator !=(PhysicsScene lhs, PhysicsScene rhs) => false;

        public override bool Equals(object other) => other is PhysicsScene;
        public override int GetHashCode() => 0;

        public int OverlapBox(
            Vector3 center, Vector3 halfExtents, Collider[] results, Quaternion orientation, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            Physics.Queries++;
            var box = new Bounds(center, halfExtents * 2);
            return Physics.Fill(results, Physics.Colliders(layerMask, queryTriggerInteraction).Where(collider => Physics.Overlap(collider.bounds, box, 0)));
        }
    }

    public static class Physics
    {
        internal static int Queries;

        public static Vector3 gravity => new Vector3(0, -9.81f, 0);

        public static void SyncTransforms() => Object.Scene.OfType<CharacterController>().ToList().ForEach(controller => controller.Known = null);

        internal static IEnumerable<Collider> Colliders(int mask, QueryTriggerInteraction triggers) => Object.Scene.OfType<Collider>().Where(collider =>
            collider.enabled && collider.gameObject.activeInHierarchy && ((mask >> collider.gameObject.layer) & 1) != 0
            && !(collider.isTrigger && triggers == QueryTriggerInteraction.Ignore));

        internal static Bounds[] Solids() => Colliders(-1, QueryTriggerInteraction.Ignore)
            .Where(collider => collider is not CharacterController && collider.attachedRigidbody == null).Select(collider => collider.bounds).ToArray();

        internal static int Fill<T>(T[] results, IEnumerable<T> items)
        {
            T[] found = items.Take(results.Length).ToArray();
            found.CopyTo(results, 0);
            return found.Length;
        }

        internal static bool Overlap(Bounds a, Bounds b, float depth) =>
            Enumerable.Range(0, 3).All(axis => Math.Abs(a.center[axis] - b.center[axis]) <= ((a.size[axis] + b.size[axis]) / 2) - depth);

        internal static Vector3 Slide(Bounds body, Vector3 motion, Bounds[] solids)
        {
            Vector3 position = body.center;
            foreach (int axis in Enumerable.Range(0, 3).Where(axis => motion[axis] != 0))
            {
                position[axis] += motion[axis];
                foreach (Bounds solid in solids.Where(solid => Overlap(solid, new Bounds(position, body.size), 1e-4f)))
                {
                    position[axis] = solid.center[axis] - (Math.Sign(motion[axis]) * (solid.size[axis] + body.size[axis]) / 2);
                }
            }
            return position;
        }
    }
}
