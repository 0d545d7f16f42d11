// Searching maps, meshes and graphs, and reading what was found.

#pragma once

#include <vector>
#include "graph.hpp"
#include "map.hpp"
#include "requests.hpp"

namespace wayfield {

/// Searches any map or graph, and holds the last result. Keep one for each thread: once warm it allocates
/// nothing.
class Query : public detail::Owner<wf_query> {
public:
    using Owner::Owner;

    static Result<Query> create() { return detail::create<Query>(wf_query_create); }
    /// Keeps up to `capacity` recent answers, to give again while their map is unedited.
    Result<> set_cache(std::size_t capacity) { return detail::call(wf_query_set_cache, handle(), capacity); }

    Result<PathInfo> find_path(const Map& map, const PathRequest& request) {
        return detail::get<PathInfo>(wf_find_path, handle(), map.handle(), detail::address(request.raw()));
    }
    /// The outcome, and an upper bound on the cost, with no path.
    Result<PathInfo> estimate_path(const Map& map, const PathRequest& request) {
        return detail::get<PathInfo>(wf_query_estimate_path, handle(), map.handle(),
                                     detail::address(request.raw()));
    }
    Result<PathInfo> find_mesh_path(const Map& map, const MeshRequest& request) {
        return detail::get<PathInfo>(wf_find_mesh_path, handle(), map.handle(),
                                     detail::address(request.raw()));
    }
    Result<PathInfo> find_graph_path(const Graph& graph, const GraphRequest& request) {
        return detail::get<PathInfo>(wf_find_graph_path, handle(), graph.handle(),
                                     detail::address(request.raw()));
    }

    /// Answers many requests on one version of the map. One that is refused gets its code, and the rest go
    /// on.
    Result<> find_paths(const Map& map, Input<PathRequest> requests, Span<PathInfo> infos,
                        Span<StatusCode> codes) {
        batch_.clear();
        for (const PathRequest& request : requests) batch_.push_back(request.raw());
        return detail::call_each({requests.size(), infos.size(), codes.size()}, wf_find_paths, handle(),
                                 map.handle(), batch_.data(), batch_.size(), sizeof(wf_path_request),
                                 infos.data(), sizeof(PathInfo), codes.data());
    }
    /// Fills `infos` with the answers for the goals that are cheapest to reach, in that order, and gives the
    /// part that it filled. They are kept as a batch.
    Result<Span<PathInfo>> find_nearest_goals(const Map& map, const PathRequest& request,
                                              Span<PathInfo> infos) {
        const Result<std::size_t> found = detail::get<std::size_t>(
            wf_find_nearest_goals, handle(), map.handle(), detail::address(request.raw()), infos.size(),
            infos.data(), sizeof(PathInfo));
        if (!found.ok()) return found.error();
        return Span<PathInfo>(infos.data(), found.value());
    }
    /// Makes one answer of the last batch the last result.
    Result<> select(std::size_t index) { return detail::call(wf_query_select, handle(), index); }

    Result<RangeInfo> find_range(const Map& map, const RangeRequest& request) {
        return detail::convert<RangeInfo, wf_range_info>(wf_find_range, handle(), map.handle(),
                                                         detail::address(request.raw()));
    }
    /// The cells of the last range, cheapest first.
    Result<Span<RangeCell>> range(Output<RangeCell> out) const {
        return detail::list(out, wf_query_range, handle());
    }
    /// Makes the way to a cell of the last range the last path, with no new search.
    Result<PathInfo> range_path(Cell cell) {
        return detail::get<PathInfo>(wf_query_range_path, handle(), &cell);
    }

    /// Finds a field of view, and gives its number of cells. The query keeps its last path or range.
    Result<std::uint32_t> find_view(const Map& map, const Viewer& viewer, const SightOptions& sight = {}) {
        return detail::get<std::uint32_t>(wf_find_view, handle(), map.handle(), detail::address(sight.raw()),
                                          detail::address(viewer.raw()));
    }
    /// The cells of the last field of view, row by row.
    Result<Span<Cell>> view(Output<Cell> out) const { return detail::list(out, wf_query_view, handle()); }
    /// The cells of the last range from which a target is in reach and in the field of view.
    Result<Span<RangeCell>> attack_cells(const Map& map, const Attack& attack, Output<RangeCell> out,
                                         const SightOptions& sight = {}) {
        return detail::computed_list(out, wf_query_attack_cells, handle(), map.handle(),
                                     detail::address(sight.raw()), detail::address(attack.raw()));
    }

    /// The last path, with both ends. If there is none, these give StatusCode::no_result.
    Result<Span<Cell>> cells(Output<Cell> out) const { return detail::list(out, wf_query_cells, handle()); }
    Result<Span<Cell>> turning_points(Output<Cell> out) const {
        return detail::list(out, wf_query_turning_points, handle());
    }
    Result<Span<Point>> positions(Output<Point> out) const {
        return detail::list(out, wf_query_positions, handle());
    }
    Result<Span<Point>> turning_positions(Output<Point> out) const {
        return detail::list(out, wf_query_turning_positions, handle());
    }
    Result<Span<PathLink>> links(Output<PathLink> out) const {
        return detail::list(out, wf_query_links, handle());
    }
    Result<Span<std::uint32_t>> nodes(Output<std::uint32_t> out) const {
        return detail::list(out, wf_query_nodes, handle());
    }

    /// What a search with `record_visited` expanded, in order.
    Result<Span<Cell>> visited_cells(Output<Cell> out) const {
        return detail::list(out, wf_query_visited_cells, handle());
    }
    Result<Span<std::uint32_t>> visited_nodes(Output<std::uint32_t> out) const {
        return detail::list(out, wf_query_visited_nodes, handle());
    }

private:
    std::vector<wf_path_request> batch_;
};

}  // namespace wayfield
