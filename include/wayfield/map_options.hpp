// What a map, its layouts and its profiles are like. Each raw() gives the C struct.

#pragma once

#include <array>
#include "call.hpp"
#include "values.hpp"

namespace wayfield {

enum class Tiling : std::uint32_t {
    square = WF_TILING_SQUARE,
    hex_odd_rows = WF_TILING_HEX_ODD_ROWS,
    hex_even_rows = WF_TILING_HEX_EVEN_ROWS,
    hex_odd_columns = WF_TILING_HEX_ODD_COLUMNS,
    hex_even_columns = WF_TILING_HEX_EVEN_COLUMNS,
};

/// When a diagonal step is allowed. Hex maps ignore it.
enum class Diagonals : std::uint32_t {
    strict = WF_DIAGONALS_STRICT,
    one_side_free = WF_DIAGONALS_ONE_SIDE_FREE,
    always = WF_DIAGONALS_ALWAYS,
    never = WF_DIAGONALS_NEVER,
};

inline constexpr std::uint32_t max_profiles = WF_MAX_PROFILES;

using LegendEntry = wf_legend_entry;
using MemoryInfo = wf_memory_info;

/// How a map or floor is placed in the world.
struct Layout {
    /// The world position of the low corner of cell (0, 0), or of a floor's first cell.
    Point origin{};
    float cell_width = 1;
    /// Zero makes squares and hexes regular, and diamonds 2:1.
    float cell_height = 0;
    bool isometric = false;

    static Layout from_raw(const wf_layout& c) {
        return {c.world_origin, c.cell_width, c.cell_height, (c.flags & WF_LAYOUT_ISOMETRIC) != 0};
    }
    wf_layout raw() const {
        auto c = detail::blank<wf_layout>();
        c.flags = detail::flag(isometric, WF_LAYOUT_ISOMETRIC);
        c.world_origin = origin;
        c.cell_width = cell_width;
        c.cell_height = cell_height;
        return c;
    }
};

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

struct MapInfo {
    Rect bounds{};
    Tiling tiling = Tiling::square;
    /// Rises with every edit that changes something.
    std::uint64_t revision = 0;
    std::uint32_t floor_count = 0;

    static MapInfo from_raw(const wf_map_info& c) {
        return {c.bounds, static_cast<Tiling>(c.tiling), c.revision, c.floor_count};
    }
};

/// A kind of mover. By default terrain 0 is a wall and any other terrain is its own cost.
struct Profile {
    /// In cells, up to 16.
    std::uint32_t body_size = 1;
    Diagonals diagonals = Diagonals::strict;
    /// The most height that one step may gain, and lose.
    std::optional<std::uint32_t> max_step_up{};
    std::optional<std::uint32_t> max_step_down{};
    /// Added to a step for each unit of height gained, and lost.
    float ascent_cost = 0;
    float descent_cost = 0;
    /// Blocks each terrain whose cost is left at zero.
    bool block_unlisted = false;
    /// The cost of entering each terrain: `infinity` blocks it, and zero leaves it at its default.
    std::array<float, 256> costs{};

    static Profile from_raw(const wf_profile_desc& c) {
        Profile profile;
        profile.body_size = c.body_size;
        profile.diagonals = static_cast<Diagonals>(c.diagonals);
        if (c.flags & WF_PROFILE_LIMIT_STEP_UP) profile.max_step_up = c.max_step_up;
        if (c.flags & WF_PROFILE_LIMIT_STEP_DOWN) profile.max_step_down = c.max_step_down;
        profile.ascent_cost = c.ascent_cost;
        profile.descent_cost = c.descent_cost;
        profile.block_unlisted = (c.flags & WF_PROFILE_BLOCK_UNLISTED) != 0;
        for (std::size_t terrain = 0; terrain < profile.costs.size(); ++terrain)
            profile.costs[terrain] = c.costs[terrain];
        return profile;
    }
    wf_profile_desc raw() const {
        auto c = detail::blank<wf_profile_desc>();
        c.flags = detail::flag(max_step_up.has_value(), WF_PROFILE_LIMIT_STEP_UP) |
                  detail::flag(max_step_down.has_value(), WF_PROFILE_LIMIT_STEP_DOWN) |
                  detail::flag(block_unlisted, WF_PROFILE_BLOCK_UNLISTED);
        c.diagonals = detail::lower(diagonals);
        c.body_size = body_size;
        c.max_step_up = max_step_up.value_or(0);
        c.max_step_down = max_step_down.value_or(0);
        c.ascent_cost = ascent_cost;
        c.descent_cost = descent_cost;
        for (std::size_t terrain = 0; terrain < costs.size(); ++terrain) c.costs[terrain] = costs[terrain];
        return c;
    }
};

/// Which ways the side between two cells can be crossed.
enum class EdgeKind : std::uint32_t {
    open = WF_EDGE_OPEN,
    wall = WF_EDGE_WALL,
    forward = WF_EDGE_FORWARD,
    backward = WF_EDGE_BACKWARD,
};

/// The side that two cells share.
struct Edge {
    using Mirrored = wf_edge;
    Cell from{};
    Cell to{};
    EdgeKind kind = EdgeKind::open;
};

}  // namespace wayfield
