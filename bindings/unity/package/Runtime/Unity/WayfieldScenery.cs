#nullable enable
using System;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>
    /// Has a 3D level bake again round its object and that object's children when it comes, moves or goes. For what
    /// moves all the time, a <see cref="WayfieldObstacle"/> is far quicker.
    /// </summary>
    [AddComponentMenu("Wayfield/Wayfield Scenery")]
    [DisallowMultipleComponent]
    public sealed class WayfieldScenery : GridMember
    {
        private Matrix4x4? seenPose;
        private BakedLevel? level;

        // Some may have been destroyed or moved away since, and must be taken off the level.
        [NonSerialized]
        private Component[] sources = Array.Empty<Component>();

        /// <summary>Has the next frame read it again, after a change to a child, a collider, a mesh or a terrain.</summary>
        public void MarkChanged() => seenPose = null;

        private protected override bool HasChanged()
        {
            Matrix4x4 pose = transform.localToWorldMatrix;
            bool isSame = seenPose is Matrix4x4 seen && pose.Equals(seen);
            seenPose = pose;
            return !isSame;
        }

        private protected override void Place(Simulation simulation)
        {
            Leave();
            level = simulation.Level ?? throw new InvalidOperationException("Scenery needs a grid whose Source is Level 3D.");
            sources = Array.FindAll(GetComponentsInChildren<Component>(true), SceneReader.CanRead);
            level.MarkStale(sources);
        }

        private protected override void Leave()
        {
            level?.MarkStale(sources);
            (level, sources) = (null, Array.Empty<Component>());
        }
    }
}
