// Graphs of nodes and directed edges. Query::find_graph_path searches them.

#pragma once

#include "map.hpp"

namespace wayfield {

/// Node ids are below this.
inline constexpr std::uint32_t max_nodes = WF_MAX_NODES;
inline constexpr std::uint32_t no_node = WF_NO_NODE;

using GraphInfo = wf_graph_info;

/// A place in a graph. It has the C struct's layout, so it is made by a constructor that sets its flags.
struct GraphNode {
    using Mirrored = wf_graph_node;
    std::uint32_t id = 0;
    std::uint32_t flags = WF_GRAPH_NODE_NO_POSITION;
    Point position{};
    std::uint32_t floor = 0;
    std::uint32_t tags = 0;

    GraphNode() = default;
    GraphNode(std::uint32_t number, std::optional<Point> at, std::uint32_t tag_bits = 0,
              std::uint32_t on_floor = 0)
        : id(number),
          flags(detail::flag(!at, WF_GRAPH_NODE_NO_POSITION)),
          position(at.value_or(Point{})),
          floor(on_floor),
          tags(tag_bits) {}
    GraphNode(std::uint32_t number, Point at, std::uint32_t tag_bits = 0, std::uint32_t on_floor = 0)
        : GraphNode(number, std::optional<Point>(at), tag_bits, on_floor) {}

    bool has_position() const noexcept { return (flags & WF_GRAPH_NODE_NO_POSITION) == 0; }
};

/// A way from one node to another, as in `GraphEdge(0, 1).two_way().with_cost(5)`.
struct GraphEdge {
    using Mirrored = wf_graph_edge;
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t flags = 0;
    std::uint32_t reserved = 0;
    /// For reading; with_cost sets it.
    double cost = 0;
    /// For reading; as_link sets it.
    std::uint64_t link_user_id = 0;

    GraphEdge() = default;
    /// A one-way edge that costs the distance between its ends, or 1 if either has no position.
    GraphEdge(std::uint32_t from_node, std::uint32_t to_node) : from(from_node), to(to_node) {}

    [[nodiscard]] GraphEdge two_way() const { return with_flag(WF_GRAPH_EDGE_TWO_WAY); }
    [[nodiscard]] GraphEdge with_cost(double price) const {
        GraphEdge edge = with_flag(WF_GRAPH_EDGE_COST);
        edge.cost = price;
        return edge;
    }
    /// An edge that is not walked, such as a jump.
    [[nodiscard]] GraphEdge as_link(std::uint64_t user_id) const {
        GraphEdge edge = with_flag(WF_GRAPH_EDGE_LINK);
        edge.link_user_id = user_id;
        return edge;
    }
    bool is_link() const noexcept { return (flags & WF_GRAPH_EDGE_LINK) != 0; }

private:
    GraphEdge with_flag(std::uint32_t bit) const {
        GraphEdge edge = *this;
        edge.flags |= bit;
        return edge;
    }
};

/// Nodes and directed edges. Threads may share it.
class Graph : public detail::Owner<wf_graph> {
public:
    using Owner::Owner;

    static Result<Graph> create() { return detail::create<Graph>(wf_graph_create); }
    /// Waypoints about `spacing` cells apart over all that can be reached from `seed`.
    static Result<Graph> from_map(const Map& map, Cell seed, std::uint32_t spacing,
                                  std::uint32_t profile = 0) {
        return detail::create<Graph>(wf_graph_create_from_map, map.handle(), profile, &seed, spacing);
    }
    /// The visibility graph of a map's corners, for shortest paths that keep `radius` from walls.
    static Result<Graph> visibility_from_map(const Map& map, float radius = 0, std::uint32_t profile = 0) {
        return detail::create<Graph>(wf_graph_create_visibility_from_map, map.handle(), profile, radius);
    }
    /// The same among polygons: `points` has the corners of one after another, and `sizes` how many each has.
    static Result<Graph> visibility_from_polygons(Input<Point> points, Input<std::uint32_t> sizes,
                                                  float radius = 0) {
        return detail::create<Graph>(wf_graph_create_visibility_from_polygons, points.data(), points.size(),
                                     sizes.data(), sizes.size(), radius);
    }
    /// A graph from what save() gave. Set a budget, in bytes, for a file from a stranger.
    static Result<Graph> load(Input<std::uint8_t> bytes, std::uint64_t memory_budget = 0) {
        return detail::create<Graph>(wf_graph_load, bytes.data(), bytes.size(), memory_budget);
    }
    Result<Span<std::uint8_t>> save(Output<std::uint8_t> out) const {
        return detail::computed_list(out, wf_graph_save, handle());
    }
    Result<GraphInfo> info() const { return detail::get<GraphInfo>(wf_graph_get_info, handle()); }

    /// Works out the path between every pair of nodes, until the next edit.
    Result<> build_table() { return detail::call(wf_graph_build_table, handle()); }
    Result<> release_table() { return detail::call(wf_graph_release_table, handle()); }

    Result<> set_nodes(Input<GraphNode> items) {
        return detail::call(wf_graph_set_nodes, handle(), items.data(), items.size());
    }
    Result<> remove_nodes(Input<std::uint32_t> ids) {
        return detail::call(wf_graph_remove_nodes, handle(), ids.data(), ids.size());
    }
    Result<GraphNode> node(std::uint32_t id) const {
        return detail::get<GraphNode>(wf_graph_get_node, handle(), id);
    }
    Result<Span<GraphNode>> nodes(Output<GraphNode> out) const {
        return detail::list(out, wf_graph_get_nodes, handle());
    }
    /// Writes for each position the id of the nearest node, or `no_node`.
    Result<> nearest_nodes(Input<Point> positions, Span<std::uint32_t> out, const NodeFilter& filter = {},
                           std::uint32_t floor = 0) const {
        return detail::call_each({positions.size(), out.size()}, wf_graph_nearest_nodes, handle(),
                                 detail::address(filter.raw()), floor, positions.data(), positions.size(),
                                 out.data());
    }

    Result<> set_edges(Input<GraphEdge> items) {
        return detail::call(wf_graph_set_edges, handle(), items.data(), items.size());
    }
    Result<> remove_edges(Input<GraphEdge> items) {
        return detail::call(wf_graph_remove_edges, handle(), items.data(), items.size());
    }
    Result<Span<GraphEdge>> edges(Output<GraphEdge> out) const {
        return detail::list(out, wf_graph_get_edges, handle());
    }
    Result<Span<GraphEdge>> node_edges(std::uint32_t id, Output<GraphEdge> out) const {
        return detail::list(out, wf_graph_get_node_edges, handle(), id);
    }
};

}  // namespace wayfield
