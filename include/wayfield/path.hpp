// Paths of world points: finding, smoothing, curving and checking them.

#pragma once

#include "query.hpp"

namespace wayfield {

using PathSummary = wf_path_summary;

struct PathCheck {
    /// How many points can be followed from the first.
    std::size_t good_count = 0;
    /// Infinite unless that is all of them.
    double cost = 0;
};

/// A list of world points. Use it again and again: once warm it allocates nothing.
class Path : public detail::Owner<wf_path> {
public:
    using Owner::Owner;

    static Result<Path> create() { return detail::create<Path>(wf_path_create); }

    /// Becomes the smoothed path between two positions, or empty. The answer describes the path of cells.
    Result<PathInfo> find_smooth(Query& query, const Map& map, const SmoothRequest& request) {
        return detail::get<PathInfo>(wf_find_smooth_path, query.handle(), map.handle(),
                                     detail::address(request.raw()), handle());
    }
    /// Becomes a coarse route for Follower::refine, or empty. The answer's cost is an upper bound.
    Result<PathInfo> find_coarse(Query& query, const Map& map, const SmoothRequest& request) {
        return detail::get<PathInfo>(wf_find_coarse_path, query.handle(), map.handle(),
                                     detail::address(request.raw()), handle());
    }
    /// The same with no query. It gives whether there is a route.
    Result<bool> find_coarse(const Map& map, const SmoothRequest& request) {
        return detail::ask(wf_path_find_coarse, handle(), map.handle(), detail::address(request.raw()));
    }
    Result<> set_positions(Input<Point> items, std::uint32_t floor = 0) {
        return detail::call(wf_path_set_positions, handle(), floor, items.data(), items.size());
    }
    Result<> set_points(Input<PathPoint> items) {
        return detail::call(wf_path_set_points, handle(), items.data(), items.size());
    }
    /// Becomes the turning points of the query's last path, with exact ends if they are given. A path from
    /// a graph or a mesh needs no map.
    Result<> set_from_query(const Query& query, const Map& map = {}, std::optional<Point> start = {},
                            std::optional<Point> goal = {}, std::uint32_t profile = 0) {
        return detail::call(wf_path_set_from_query, handle(), query.handle(), map.handle(), profile,
                            detail::address(start), detail::address(goal));
    }

    /// Has smooth(), curve() and check_against() count an Influence, until the path is given other points. A
    /// path that is made from a search has that search's. `{}` takes it away.
    Result<> set_influence(wf_influence layer, double scale = 1) {
        return detail::call(wf_path_set_influence, handle(), layer, scale);
    }
    /// Pulls it taut, keeping `radius` from walls.
    Result<> smooth(const Map& map, float radius = 0, std::uint32_t profile = 0) {
        return detail::call(wf_path_smooth, handle(), map.handle(), profile, radius);
    }
    Result<> curve(const Map& map, float radius = 0, const CurveOptions& options = {},
                   std::uint32_t profile = 0) {
        return detail::call(wf_path_curve, handle(), map.handle(), profile, radius,
                            detail::address(options.raw()));
    }
    /// curve(), with no regard for walls.
    Result<> curve_freely(const CurveOptions& options = {}) {
        return detail::call(wf_path_curve_freely, handle(), detail::address(options.raw()));
    }
    /// wf_path_check; some engines have a macro called `check`.
    Result<PathCheck> check_against(const Map& map, std::uint32_t profile = 0) {
        std::size_t good_count = 0;
        const auto cost = detail::get<double>(wf_path_check, handle(), map.handle(), profile, &good_count);
        if (!cost.ok()) return cost.error();
        return PathCheck{good_count, cost.value()};
    }

    Result<PathSummary> summary() const { return detail::get<PathSummary>(wf_path_get_summary, handle()); }
    Result<Span<PathPoint>> points(Output<PathPoint> out) const {
        return detail::list(out, wf_path_get_points, handle());
    }
    Result<Span<Point>> positions(Output<Point> out) const {
        return detail::list(out, wf_path_get_positions, handle());
    }
    /// Each of its points on the ground of a level.
    Result<Span<Point3>> positions_3d(const Map& map, Output<Point3> out) const {
        return detail::computed_list(out, wf_path_positions_3d, handle(), map.handle());
    }
    /// A line that lies on the ground of a level: its points, and more wherever the slope changes.
    Result<Span<Point3>> drape(const Map& map, Output<Point3> out) const {
        return detail::computed_list(out, wf_path_drape, handle(), map.handle());
    }
};

}  // namespace wayfield
