#nullable enable
using System;
using Wayfield.Native;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>
    /// Goals under your own ids, such as the items of a colony, for <see cref="PathRequest.GoalSet"/>. It holds no map,
    /// and threads may share it.
    /// </summary>
    public sealed unsafe class GoalSet : NativeObject
    {
        /// <summary>Creates a set of no goals.</summary>
        public GoalSet()
        {
            wf_goal_set set;
            Ok(wf_goal_set_create(&set));
            Own(set.id);
        }

        /// <summary>The handle, for raw calls. It is valid while this owner is.</summary>
        public wf_goal_set Handle => new wf_goal_set { id = Id };

        /// <summary>The ids of the goals, lowest first.</summary>
        public Listing<uint> Ids => new Listing<uint>(
            this,
            (owner, items, capacity, count) => wf_goal_set_get_ids(((GoalSet)owner).Handle, (uint*)items, capacity, count));

        /// <summary>Adds a goal, or replaces the one that has its id.</summary>
        public void Insert(uint id, Goal goal) => Ok(wf_goal_set_insert(Handle, &id, (wf_goal*)&goal, 1));

        /// <summary>The same for a goal under each id: all or none.</summary>
        public void Insert(ReadOnlySpan<uint> ids, ReadOnlySpan<Goal> goals)
        {
            if (ids.Length != goals.Length)
            {
                throw new ArgumentException($"There are {ids.Length} ids and {goals.Length} goals.", nameof(goals));
            }
            fixed (uint* keys = &ids.Start())
            fixed (Goal* items = &goals.Start())
            {
                Ok(wf_goal_set_insert(Handle, keys, (wf_goal*)items, (nuint)ids.Length));
            }
        }

        /// <summary>Removes the goal that has an id, if one does.</summary>
        public void Remove(uint id) => Ok(wf_goal_set_remove(Handle, &id, 1));

        /// <summary>The same for each id.</summary>
        public void Remove(ReadOnlySpan<uint> ids)
        {
            fixed (uint* keys = &ids.Start())
            {
                Ok(wf_goal_set_remove(Handle, keys, (nuint)ids.Length));
            }
        }

        private protected override int Destroy(ulong handle) => wf_goal_set_destroy(new wf_goal_set { id = handle });
    }
}
