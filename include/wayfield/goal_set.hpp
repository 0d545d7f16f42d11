// Goals that are kept and edited.

#pragma once

#include "owner.hpp"
#include "values.hpp"

namespace wayfield {

/// Goals under the caller's own ids, for a request's `goal_set`. It holds no map, and threads may share it.
class GoalSet : public detail::Owner<wf_goal_set> {
public:
    using Owner::Owner;

    static Result<GoalSet> create() { return detail::create<GoalSet>(wf_goal_set_create); }

    /// Adds a goal under each id, or replaces the one that has it.
    Result<> insert(Input<std::uint32_t> ids, Input<Goal> goals) {
        return detail::call_each({ids.size(), goals.size()}, wf_goal_set_insert, handle(), ids.data(),
                                 goals.data(), ids.size());
    }
    Result<> remove(Input<std::uint32_t> ids) {
        return detail::call(wf_goal_set_remove, handle(), ids.data(), ids.size());
    }
    /// Lowest first.
    Result<Span<std::uint32_t>> ids(Output<std::uint32_t> out) const {
        return detail::list(out, wf_goal_set_get_ids, handle());
    }
};

}  // namespace wayfield
