#nullable enable
using System;
using System.Collections.Generic;

namespace Wayfield.Unity
{
    /// <summary>
    /// Gives a map the inspector's profiles. Only those that have changed are set, as that discards their indexes and
    /// whatever a script made of them.
    /// </summary>
    internal sealed class BakedProfiles
    {
        private static readonly GridProfile Plain = new GridProfile();

        private readonly Map map;
        private readonly Diagonals diagonals;
        private int[] fingerprints = { HashCode.Combine(Plain.Fingerprint(), (float?)null) };

        public BakedProfiles(Map map, Diagonals diagonals) => (this.map, this.diagonals) = (map, diagonals);

        /// <summary>Sets all or none. <paramref name="maxStep"/> is for those that have no limit of their own.</summary>
        public void Apply(List<GridProfile> profiles, float? maxStep)
        {
            int[] applied = new int[Math.Max(profiles.Count, fingerprints.Length)];
            using EditGroup group = map.BeginGroup();
            for (int number = 0; number < applied.Length; number++)
            {
                GridProfile profile = (number < profiles.Count ? profiles[number] : null) ?? Plain;
                applied[number] = HashCode.Combine(profile.Fingerprint(), maxStep);
                if (number >= fingerprints.Length || applied[number] != fingerprints[number])
                {
                    Set(number, profile, maxStep);
                }
            }
            group.Commit();
            fingerprints = applied;
        }

        private void Set(int number, GridProfile profile, float? maxStep)
        {
            try
            {
                map.SetProfile(number, profile.ToProfile(diagonals, maxStep));
            }
            catch (Exception refusal) when (refusal is WayfieldException or ArgumentException)
            {
                throw new InvalidOperationException($"The grid's profile {number} is refused: {refusal.Message}", refusal);
            }
        }
    }
}
