// Questions for a Query, and its answers. Each raw() gives the C struct, which points into the same lists.

#pragma once

#include "call.hpp"
#include "values.hpp"

namespace wayfield {

enum class Algorithm : std::uint32_t {
    automatic = WF_ALGORITHM_DEFAULT,
    breadth_first = WF_ALGORITHM_BREADTH_FIRST,
    depth_first = WF_ALGORITHM_DEPTH_FIRST,
    dijkstra = WF_ALGORITHM_DIJKSTRA,
    astar = WF_ALGORITHM_ASTAR,
    weighted_astar = WF_ALGORITHM_WEIGHTED_ASTAR,
    iterative_deepening = WF_ALGORITHM_ITERATIVE_DEEPENING,
    bidirectional = WF_ALGORITHM_BIDIRECTIONAL,
};

enum class Heuristic : std::uint32_t {
    automatic = WF_HEURISTIC_DEFAULT,
    euclidean = WF_HEURISTIC_EUCLIDEAN,
    manhattan = WF_HEURISTIC_MANHATTAN,
    octile = WF_HEURISTIC_OCTILE,
    chebyshev = WF_HEURISTIC_CHEBYSHEV,
};

/// How to answer one request, on a map or a graph.
struct Search {
    Algorithm algorithm = Algorithm::automatic;
    Heuristic heuristic = Heuristic::automatic;
    /// For Algorithm::weighted_astar, from 1 to 1024.
    double weight = 0;
    /// The most cells or nodes to expand. Zero is the algorithm's default.
    std::uint64_t work_limit = 0;
    /// Keeps what is expanded, for Query::visited_cells or Query::visited_nodes.
    bool record_visited = false;

    /// Puts the choice in a C request, which has `record_flag` for `record_visited`.
    template <class Request>
    void write_to(Request& c, std::uint32_t record_flag) const {
        c.flags |= detail::flag(record_visited, record_flag);
        c.algorithm = detail::lower(algorithm);
        c.heuristic = detail::lower(heuristic);
        c.weight = weight;
        c.work_limit = work_limit;
    }
};

/// A question about a path on a map.
struct PathRequest {
    Cell start{};
    Cell goal{};
    Mode mode = Mode::fast;
    std::uint32_t profile = 0;
    /// If no goal can be reached, go as near to one as there is a way.
    bool partial = false;
    /// If the body does not fit on the start, first walk to a nearest cell where it does.
    bool escape = false;
    /// The most that the path may cost.
    std::optional<double> ceiling{};
    /// In place of `goal`, places of which the cheapest to reach will do. An empty list is a blocked goal.
    std::optional<Span<const Goal>> goals{};
    /// Cells that the body must not cover.
    Span<const Cell> avoid{};
    /// Walls for this request alone.
    Span<const Rect> trial_walls{};
    /// An Influence whose values, times the scale, are added to the costs of the cells.
    wf_influence influence{};
    double influence_scale = 1;
    /// A classic search in place of the mode's own.
    Search search{};

    wf_path_request raw() const {
        auto c = detail::blank<wf_path_request>();
        c.flags = detail::flag(partial, WF_PATH_PARTIAL) | detail::flag(escape, WF_PATH_ESCAPE) |
                  detail::flag(ceiling.has_value(), WF_PATH_CEILING);
        c.start = start;
        c.goal = goal;
        c.mode = detail::lower(mode);
        c.profile = profile;
        c.ceiling = ceiling.value_or(0);
        c.goals = detail::lower(detail::first_of(goals));
        c.goal_count = goals ? goals->size() : 0;
        c.avoid = avoid.data();
        c.avoid_count = avoid.size();
        c.trial_walls = trial_walls.data();
        c.trial_wall_count = trial_walls.size();
        c.influence = influence;
        c.influence_scale = influence_scale;
        search.write_to(c, WF_PATH_RECORD_VISITED);
        return c;
    }
};

/// A question about where a mover can get to.
struct RangeRequest {
    Cell start{};
    /// The most that it may spend.
    double budget = 0;
    std::uint32_t profile = 0;
    Span<const Cell> avoid{};

    wf_range_request raw() const {
        auto c = detail::blank<wf_range_request>();
        c.profile = profile;
        c.start = start;
        c.budget = budget;
        c.avoid = avoid.data();
        c.avoid_count = avoid.size();
        return c;
    }
};

/// A request for a smoothed path between two world positions.
struct SmoothRequest {
    Point start{};
    Point goal{};
    /// The room to keep from walls, in world units.
    float radius = 0;
    Mode mode = Mode::fast;
    std::uint32_t profile = 0;
    std::uint32_t start_floor = 0;
    std::uint32_t goal_floor = 0;
    bool partial = false;
    /// An Influence whose values, times the scale, are added to the costs of the cells.
    wf_influence influence{};
    double influence_scale = 1;

    wf_smooth_request raw() const {
        auto c = detail::blank<wf_smooth_request>();
        c.flags = detail::flag(partial, WF_SMOOTH_PARTIAL);
        c.start = start;
        c.goal = goal;
        c.start_floor = start_floor;
        c.goal_floor = goal_floor;
        c.mode = detail::lower(mode);
        c.profile = profile;
        c.radius = radius;
        c.influence = influence;
        c.influence_scale = influence_scale;
        return c;
    }
};

/// A request for the shortest path at any angle between two world positions.
struct MeshRequest {
    Point start{};
    Point goal{};
    std::uint32_t profile = 0;

    wf_mesh_request raw() const {
        auto c = detail::blank<wf_mesh_request>();
        c.profile = profile;
        c.start = start;
        c.goal = goal;
        return c;
    }
};

/// A question about a path on a graph. Set at most one of `goal_position`, `goal_tags` and `goals`.
struct GraphRequest {
    std::uint32_t start = 0;
    std::uint32_t goal = 0;
    /// In place of `start` and of `goal`, positions that are joined straight to their nearest nodes.
    std::optional<Point> start_position{};
    std::optional<Point> goal_position{};
    std::uint32_t start_floor = 0;
    std::uint32_t goal_floor = 0;
    /// Unless zero, any node with all of these tags will do.
    std::uint32_t goal_tags = 0;
    /// Any of these nodes will do.
    std::optional<Span<const std::uint32_t>> goals{};
    Span<const std::uint32_t> avoid{};
    std::optional<double> ceiling{};
    /// A Map on which `profile` must have a clear line between a position and its node.
    wf_map map{};
    std::uint32_t profile = 0;
    Search search{};

    wf_graph_request raw() const {
        auto c = detail::blank<wf_graph_request>();
        c.flags = detail::flag(start_position.has_value(), WF_GRAPH_PATH_FROM_POSITION) |
                  detail::flag(goal_position.has_value(), WF_GRAPH_PATH_TO_POSITION) |
                  detail::flag(ceiling.has_value(), WF_GRAPH_PATH_CEILING);
        c.start = start;
        c.goal = goal;
        c.start_position = start_position.value_or(Point{});
        c.goal_position = goal_position.value_or(Point{});
        c.start_floor = start_floor;
        c.goal_floor = goal_floor;
        c.goal_tags = goal_tags;
        c.profile = profile;
        c.map = map;
        c.ceiling = ceiling.value_or(0);
        c.goals = detail::first_of(goals);
        c.goal_count = goals ? goals->size() : 0;
        c.avoid = avoid.data();
        c.avoid_count = avoid.size();
        search.write_to(c, WF_GRAPH_PATH_RECORD_VISITED);
        return c;
    }
};

/// How a search ended. Having no path is an outcome, not an error.
enum class Outcome : std::uint32_t {
    found = WF_OUTCOME_FOUND,
    partial = WF_OUTCOME_PARTIAL,
    unreachable = WF_OUTCOME_UNREACHABLE,
    start_blocked = WF_OUTCOME_START_BLOCKED,
    goal_blocked = WF_OUTCOME_GOAL_BLOCKED,
    over_ceiling = WF_OUTCOME_OVER_CEILING,
    over_limit = WF_OUTCOME_OVER_LIMIT,
};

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

struct RangeInfo {
    Outcome outcome{};
    std::uint64_t revision = 0;
    std::uint32_t cell_count = 0;

    static RangeInfo from_raw(const wf_range_info& c) {
        return {static_cast<Outcome>(c.outcome), c.revision, c.cell_count};
    }
};

using PathLink = wf_path_link;
using RangeCell = wf_range_cell;

}  // namespace wayfield
