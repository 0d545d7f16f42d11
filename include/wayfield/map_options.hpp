// What a new map is like. structs.hpp has its layouts and profiles.

#pragma once

#include "structs.hpp"

namespace wayfield {

inline constexpr std::uint32_t max_profiles = WF_MAX_PROFILES;

using LegendEntry = wf_legend_entry;
using MemoryInfo = wf_memory_info;

/// What a new map is like. Only the size has no default.
struct MapOptions {
    std::int32_t width = 0;
    std::int32_t height = 0;
    /// The coordinates of the first cell.
    Cell origin{};
    Tiling tiling = Tiling::square;
    /// Profile 0's.
    Diagonals diagonals = Diagonals::strict;
    Layout layout{};
    /// Leaves out profile 0's fast index, for a map that will not be searched in fast mode.
    bool unprepared = false;

    wf_map_desc raw() const {
        auto c = detail::blank<wf_map_desc>();
        c.width = width;
        c.height = height;
        c.origin = origin;
        c.tiling = detail::lower(tiling);
        c.diagonals = detail::lower(diagonals);
        c.flags =
            detail::flag(layout.isometric, WF_MAP_ISOMETRIC) | detail::flag(unprepared, WF_MAP_UNPREPARED);
        c.world_origin = layout.origin;
        c.cell_width = layout.cell_width;
        c.cell_height = layout.cell_height;
        return c;
    }
};

}  // namespace wayfield
