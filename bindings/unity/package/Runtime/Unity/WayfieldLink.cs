#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using UnityEngine;

namespace Wayfield.Unity
{
    /// <summary>
    /// An off-mesh link: a ladder, a jump or a teleporter between two cells. It follows its transform, and is open
    /// while it is enabled.
    /// </summary>
    [AddComponentMenu("Wayfield/Wayfield Link")]
    public sealed class WayfieldLink : GridMember
    {
        /// <summary>Where it is entered, in the object's own space.</summary>
        public Vector3 From;

        /// <summary>Where it leads, in the object's own space.</summary>
        public Vector3 To = new Vector3(2, 0, 0);

        /// <summary>If set, it leads here in place of <see cref="To"/>.</summary>
        [Tooltip("If set, it leads here in place of To.")]
        public Transform? Destination;

        /// <summary>It also leads back.</summary>
        public bool TwoWay = true;

        /// <summary>The whole cost of taking it, from 1/16 to 65536, where a step on terrain 1 costs 1.</summary>
        [Tooltip("The whole cost of taking it, where a step on terrain 1 costs 1.")]
        public float Cost = 2;

        /// <summary>The numbers of the profiles that may take it. With none, all may.</summary>
        [Tooltip("The numbers of the profiles that may take it. Leave empty for all.")]
        public List<int> Profiles = new List<int>();

        private static long made;

        private (WorldPoint, float, WorldPoint, float, bool, float, int) seen;
        private Map? map;
        private LinkId id;

        /// <summary>The number by which paths report it. Its top bit is set, to keep clear of a game's own.</summary>
        public ulong UserId { get; } = (1UL << 63) | (ulong)Interlocked.Increment(ref made);

        /// <summary>Where it is entered, in the world.</summary>
        public Vector3 StartPosition => transform.TransformPoint(From);

        /// <summary>Where it leads, in the world.</summary>
        public Vector3 EndPosition => Destination != null ? Destination.position : transform.TransformPoint(To);

        private protected override bool HasChanged()
        {
            int profiles = 0;
            foreach (int profile in Profiles)
            {
                profiles = HashCode.Combine(profiles, profile);
            }
            (Vector3 start, Vector3 end) = (StartPosition, EndPosition);
            var now = (new WorldPoint(start.x, start.y), start.z, new WorldPoint(end.x, end.y), end.z, TwoWay, Cost, profiles);
            bool isSame = now.Equals(seen);
            seen = now;
            return !isSame;
        }

        private protected override void Place(Simulation simulation)
        {
            (Map on, int first) = (simulation.Map, Profiles.Count > 0 ? Math.Clamp(Profiles[0], 0, Map.MaxProfiles - 1) : 0);
            var link = new Link(simulation.StandAt(StartPosition, first), simulation.StandAt(EndPosition, first), Cost)
            {
                TwoWay = TwoWay,
                UserId = UserId,
            };
            foreach (int profile in Profiles)
            {
                link.Profiles |= profile is >= 0 and < Map.MaxProfiles
                    ? 1UL << profile
                    : throw new InvalidOperationException(
                        $"The link lists profile {profile}, but they go from 0 to {Map.MaxProfiles - 1}.");
            }
            if (on == map)
            {
                on.SetLink(id, link);
            }
            else
            {
                (id, map) = (on.AddLink(link), on);
            }
        }

        private protected override void Leave()
        {
            if (map is { IsDisposed: false })
            {
                map.RemoveLink(id);
            }
            map = null;
        }
    }
}
