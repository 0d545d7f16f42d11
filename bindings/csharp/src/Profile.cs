#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>
    /// A kind of mover, for <see cref="Map.SetProfile"/>. By default terrain 0 is a wall and any other terrain is its
    /// own cost.
    /// </summary>
    public sealed unsafe class Profile
    {
        /// <summary>The cost of a terrain that cannot be entered.</summary>
        public const float Blocked = float.PositiveInfinity;

        private const int Terrains = 256;

        /// <summary>The default profile.</summary>
        public Profile()
        {
        }

        internal Profile(wf_profile_desc* raw)
        {
            new Span<float>(raw->costs, Terrains).CopyTo(Costs);
            BlockUnlisted = Bits.Has(raw->flags, WF_PROFILE_BLOCK_UNLISTED);
            Diagonals = (Diagonals)raw->diagonals;
            DiagonalCost = (DiagonalCost)raw->diagonal_cost;
            BodySize = (int)raw->body_size;
            MaxStepUp = Limit(raw->flags, WF_PROFILE_LIMIT_STEP_UP, raw->max_step_up);
            MaxStepDown = Limit(raw->flags, WF_PROFILE_LIMIT_STEP_DOWN, raw->max_step_down);
            (AscentCost, DescentCost) = (raw->ascent_cost, raw->descent_cost);
        }

        /// <summary>
        /// The cost of entering each of the 256 terrains: from 1/16 to 1024, or
        /// <see cref="Blocked"/>. Zero leaves a terrain at its default.
        /// </summary>
        public float[] Costs { get; } = new float[Terrains];

        /// <summary>A terrain whose cost is left at zero is blocked, so a boat need only list water.</summary>
        public bool BlockUnlisted { get; set; }

        /// <summary>When it may step diagonally. Hex maps ignore it.</summary>
        public Diagonals Diagonals { get; set; }

        /// <summary>What a diagonal step costs, where a straight one costs 1. Hex maps ignore it.</summary>
        public DiagonalCost DiagonalCost { get; set; }

        /// <summary>
        /// Up to 16. On squares, the side of the body, which stands on its cell of lowest x and y. On hexes, each above
        /// 1 adds a ring round the cell. A body pays for the costliest cell under it.
        /// </summary>
        public int BodySize { get; set; } = 1;

        /// <summary>The most height that one step may gain; null for no limit.</summary>
        public int? MaxStepUp { get; set; }

        /// <summary>The most height that one step may lose; null for no limit.</summary>
        public int? MaxStepDown { get; set; }

        /// <summary>Added to a step for each unit of height gained: zero, or from 0.0002 to 1024.</summary>
        public float AscentCost { get; set; }

        /// <summary>Added to a step for each unit of height lost.</summary>
        public float DescentCost { get; set; }

        internal wf_profile_desc ToNative()
        {
            var raw = new wf_profile_desc
            {
                struct_size = (uint)sizeof(wf_profile_desc),
                flags = (BlockUnlisted ? WF_PROFILE_BLOCK_UNLISTED : 0)
                    | (MaxStepUp.HasValue ? WF_PROFILE_LIMIT_STEP_UP : 0)
                    | (MaxStepDown.HasValue ? WF_PROFILE_LIMIT_STEP_DOWN : 0),
                diagonals = (uint)Diagonals,
                diagonal_cost = (uint)DiagonalCost,
                body_size = Arguments.Unsigned(BodySize, nameof(BodySize)),
                max_step_up = Arguments.Unsigned(MaxStepUp ?? 0, nameof(MaxStepUp)),
                max_step_down = Arguments.Unsigned(MaxStepDown ?? 0, nameof(MaxStepDown)),
                ascent_cost = AscentCost,
                descent_cost = DescentCost,
            };
            Costs.AsSpan().CopyTo(new Span<float>(raw.costs, Terrains));
            return raw;
        }

        private static int? Limit(uint flags, uint flag, uint height) =>
            Bits.Has(flags, flag) ? (int)Math.Min(height, int.MaxValue) : null;
    }
}
