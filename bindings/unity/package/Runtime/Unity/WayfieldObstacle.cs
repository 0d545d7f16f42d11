#nullable enable
using System;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>The outline of a <see cref="WayfieldObstacle"/>.</summary>
    public enum ObstacleShape
    {
        /// <summary>A rectangle that turns with its object.</summary>
        Box,

        /// <summary>A disc.</summary>
        Circle,
    }

    /// <summary>Blocks the cells under it, or makes them costlier. It follows its transform, and needs no bake.</summary>
    [AddComponentMenu("Wayfield/Wayfield Obstacle")]
    public sealed class WayfieldObstacle : GridMember
    {
        /// <summary>Its outline.</summary>
        public ObstacleShape Shape;

        /// <summary>Its centre, in the object's own space.</summary>
        public Vector3 Centre;

        /// <summary>A box's sides along the plane's two axes, before the object's scale.</summary>
        [Tooltip("A box's sides along the two axes of the grid's plane.")]
        public Vector2 Size = new Vector2(1, 1);

        /// <summary>A circle's radius, before the larger of the object's scales along the plane.</summary>
        [Tooltip("A circle's radius.")]
        public float Radius = 0.5f;

        /// <summary>On a 3D level, its height about its centre, before the object's scale.</summary>
        [Tooltip("On a 3D level, its height about its centre. It leaves other storeys open.")]
        public float Height = 1;

        /// <summary>Widens it by this much all round, in world units.</summary>
        [Tooltip("Widens it all round, in world units.")]
        public float Inflation;

        /// <summary>Zero blocks. Otherwise this is added to each cell's cost: from 1/16 to 1024.</summary>
        [Tooltip("0 blocks. Otherwise it is added to the cost of each cell.")]
        public float AddedCost;

        private readonly Blocker blocker = new Blocker();
        private Matrix4x4 seenPose;
        private (int, float, float, float, float, float, float) seenForm;
        private (float, float, float) seenEffect;

        internal Shape ShapeOn(GroundPlane plane, bool hasHeights)
        {
            Transform frame = transform;
            WorldPoint centre = plane.ToPoint(frame.TransformPoint(Centre));
            WorldPoint across = plane.ToPoint(frame.TransformVector(plane.ToWorld(new WorldPoint(1, 0))));
            WorldPoint along = plane.ToPoint(frame.TransformVector(plane.ToWorld(new WorldPoint(0, 1))));
            (float width, float height) = (Points.Length(across), Points.Length(along));
            Shape shape = Shape == ObstacleShape.Box
                ? Wayfield.Shape.Box(centre, new WorldPoint(Size.x * width, Size.y * height), across)
                : Wayfield.Shape.Circle(centre, Radius * Math.Max(width, height));
            shape.Inflation = Inflation;
            if (hasHeights)
            {
                (float middle, float half) = (frame.TransformPoint(Centre).y, frame.TransformVector(new Vector3(0, Height / 2, 0)).magnitude);
                (shape.Bottom, shape.Top) = (middle - half, middle + half);
            }
            return shape;
        }

        // One call of the engine tells that it is still. Transform.hasChanged would do, but other scripts reset it.
        private protected override bool HasChanged()
        {
            Matrix4x4 pose = transform.localToWorldMatrix;
            var form = ((int)Shape, Centre.x, Centre.y, Centre.z, Size.x, Size.y, Radius);
            // Equals is exact, unlike a matrix's ==, and finds NaN unchanged.
            if (pose.Equals(seenPose) && form.Equals(seenForm) && (Height, Inflation, AddedCost).Equals(seenEffect))
            {
                return false;
            }
            (seenPose, seenForm, seenEffect) = (pose, form, (Height, Inflation, AddedCost));
            return true;
        }

        private protected override void Place(Simulation simulation)
        {
            Shape shape = ShapeOn(simulation.Plane, simulation.Level != null);
            if (simulation.Level != null && !(Height > 0 && shape.Top > shape.Bottom))
            {
                throw new InvalidOperationException("On a 3D level, the obstacle's Height and its scale in y must be above zero.");
            }
            blocker.Place(simulation.Map, shape, AddedCost);
        }

        private protected override void Leave() => blocker.Remove();
    }
}
