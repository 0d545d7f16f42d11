// A Query's answers. structs.hpp has the requests.

#pragma once

#include "structs.hpp"

namespace wayfield {

/// The answer to a request. Without a path, the cost is infinite and the counts are zero.
struct PathInfo {
    using Mirrored = wf_path_info;
    std::uint32_t struct_size = sizeof(wf_path_info);
    Outcome outcome{};
    double cost = 0;
    std::uint32_t cell_count = 0;
    std::uint32_t turning_point_count = 0;
    std::uint32_t link_count = 0;
    std::uint32_t goal_index = 0;
    Cell end{};
    std::uint64_t revision = 0;
    /// Work is no part of the answer: lockstep must not use these two.
    std::uint64_t expanded = 0;
    std::uint64_t tree_work = 0;

    bool found() const noexcept { return outcome == Outcome::found; }
    /// Whether there is a path to read, whole or partial.
    bool has_path() const noexcept { return found() || outcome == Outcome::partial; }
};

using PathLink = wf_path_link;
using RangeCell = wf_range_cell;

}  // namespace wayfield
