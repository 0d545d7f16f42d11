// Every collider is some boxes along the axes. Bodies have no gravity.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    public class Collider2D : Behaviour
    {
        public bool isTrigger { get; set; }
        public Rigidbody2D attachedRigidbody => GetComponentInParent<Rigidbody2D>();

        internal virtual Bounds[] Boxes => new Bounds[0];
    }

    public sealed class BoxCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = new Vector2(1, 1);

        internal override Bounds[] Boxes => new[] { new Bounds(transform.position, Vector3.Scale(new Vector3(size.x, size.y, 0), transform.localScale)) };
    }

    /// <summary>It merges nothing.</summary>
    public sealed class CompositeCollider2D : Collider2D
    {
        public void GenerateGeometry() { }
    }

    /// <summary>As in Unity, it hears of a change to its transform only when physics next runs.</summary>
    public sealed class Rigidbody2D : Component
    {
        private Vector3? published;

        public Vector2 position { get; set; }
        public float rotation { get; set; }
        public Vector2 velocity { get; set; }
        public float gravityScale { get; set; } = 1;
        public bool freezeRotation { get; set; }
        public RigidbodyType2D bodyType { get; set; }

        /// <summary>Its name in Unity 6.</summary>
        public Vector2 linearVelocity { get => velocity; set => velocity = value; }

        internal void Simulate()
        {
            static Bounds Deep(Bounds box) => new Bounds(box.center, box.size + new Vector3(0, 0, 1000));
            Vector3 from = published?.Is(transform.position) == true ? new Vector3(position.x, position.y, transform.position.z) : transform.position;
            Bounds[] solids = Physics2D.Colliders()
                .Where(collider => bodyType == RigidbodyType2D.Dynamic && !collider.isTrigger && collider.attachedRigidbody == null)
                .SelectMany(collider => collider.Boxes).Select(Deep).ToArray();
            var body = new Bounds(from, GetComponent<BoxCollider2D>()?.Boxes[0].size ?? default);
            Vector3 to = Physics.Slide(body, new Vector3(velocity.x, velocity.y, 0) * Time.fixedDeltaTime, solids);
            (position, velocity) = (new Vector2(to.x, to.y), new Vector2((to.x - from.x) / Time.fixedDeltaTime, (to.y - from.y) / Time.fixedDeltaTime));
            transform.SetPositionAndRotation(to, Quaternion.Euler(0, 0, rotation));
            published = to;
        }
    }

    public struct ContactFilter2D
    {
        public bool useTriggers, useLayerMask;
        public LayerMask layerMask;
    }

    public static class PhysicsSceneExtensions2D
    {
        public static PhysicsScene2D GetPhysicsScene2D(this Scene scene) => default;
    }

    public struct PhysicsScene2D
    {
        public int OverlapBox(Vector2 point, Vector2 size, float angle, ContactFilter2D contactFilter, Collider2D[] results)
        {
            Physics.Queries++;
            (float sin, float cos) = (MathF.Sin(angle * MathF.PI / 180), MathF.Cos(angle * MathF.PI / 180));
            bool IsApart(Bounds box, float x, float y) =>
                2 * Math.Abs(((box.center.x - point.x) * x) + ((box.center.y - point.y) * y))
                > (box.size.x * Math.Abs(x)) + (box.size.y * Math.Abs(y))
                + (size.x * Math.Abs((cos * x) + (sin * y))) + (size.y * Math.Abs((cos * y) - (sin * x)));
            bool Touches(Bounds box) => !(IsApart(box, 1, 0) || IsApart(box, 0, 1) || IsApart(box, cos, sin) || IsApart(box, -sin, cos));
            return Physics.Fill(results, Physics2D.Colliders().Where(collider =>
                (!contactFilter.useLayerMask || ((contactFilter.layerMask >> collider.gameObject.layer) & 1) != 0)
                && (contactFilter.useTriggers || !collider.isTrigger) && collider.Boxes.Any(Touches)));
        }
    }

    public static class Physics2D
    {
        public static void SyncTransforms() { }

        internal static IEnumerable<Collider2D> Colliders() => Object.Scene.OfType<Collider2D>().Where(collider => collider.isActiveAndEnabled);
    }
}
