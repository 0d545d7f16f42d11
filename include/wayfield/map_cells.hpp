// The members of Map that set and read its ground: planes, edges, profiles, floors and coordinates.

#pragma once

#include "map_options.hpp"
#include "owner.hpp"

namespace wayfield {

namespace detail {

/// Arrays that cover a rectangle go row by row, from its lowest x and y.
class MapCells : public Owner<wf_map> {
public:
    using Owner::Owner;

    Result<std::uint8_t> cell(Cell at) const { return get<std::uint8_t>(wf_map_get_cell, handle(), &at); }
    Result<> set_cell(Cell at, std::uint8_t value) { return call(wf_map_set_cell, handle(), &at, value); }

    Result<> fill_terrain(Rect rect, std::uint8_t value) {
        return call(wf_map_fill_terrain, handle(), &rect, value);
    }
    Result<> set_terrain(Rect rect, Input<std::uint8_t> values) {
        return call(wf_map_set_terrain, handle(), &rect, values.data(), values.size());
    }
    Result<> terrain(Rect rect, Span<std::uint8_t> out) const {
        return call(wf_map_get_terrain, handle(), &rect, out.data(), out.size());
    }

    Result<> fill_heights(Rect rect, std::int16_t value) {
        return call(wf_map_fill_heights, handle(), &rect, value);
    }
    Result<> set_heights(Rect rect, Input<std::int16_t> values) {
        return call(wf_map_set_heights, handle(), &rect, values.data(), values.size());
    }
    Result<> heights(Rect rect, Span<std::int16_t> out) const {
        return call(wf_map_get_heights, handle(), &rect, out.data(), out.size());
    }

    Result<> fill_tags(Rect rect, std::uint32_t value) {
        return call(wf_map_fill_tags, handle(), &rect, value);
    }
    Result<> set_tags(Rect rect, Input<std::uint32_t> values) {
        return call(wf_map_set_tags, handle(), &rect, values.data(), values.size());
    }
    Result<> tags(Rect rect, Span<std::uint32_t> out) const {
        return call(wf_map_get_tags, handle(), &rect, out.data(), out.size());
    }

    Result<> set_edge(Cell from, Cell to, EdgeKind kind) {
        return call(wf_map_set_edge, handle(), &from, &to, kind);
    }
    Result<> set_edges(Input<Edge> sides) {
        return call(wf_map_set_edges, handle(), sides.data(), sides.size());
    }
    Result<EdgeKind> edge(Cell from, Cell to) const {
        return get<EdgeKind>(wf_map_get_edge, handle(), &from, &to);
    }
    /// Fills in the `kind` of each side, whose cells the caller has set.
    Result<> edges(Span<Edge> sides) const {
        return call(wf_map_get_edges, handle(), sides.data(), sides.size());
    }

    Result<> set_profile(std::uint32_t number, const Profile& mover) {
        return call(wf_map_set_profile, handle(), number, address(mover.raw()));
    }
    /// A profile as it is applied, with every cost given.
    Result<Profile> profile(std::uint32_t number) const {
        return convert<Profile, wf_profile_desc>(wf_map_get_profile, handle(), number);
    }

    Result<> set_layout(const Layout& placement, std::uint32_t floor = 0) {
        return call(wf_map_set_layout, handle(), floor, address(placement.raw()));
    }
    Result<Layout> layout(std::uint32_t floor = 0) const {
        return convert<Layout, wf_layout>(wf_map_get_layout, handle(), floor);
    }
    /// Moves the map over the world by whole cells. Cells that come in get `new_terrain`.
    Result<> scroll(std::int32_t columns, std::int32_t rows, std::uint8_t new_terrain) {
        return call(wf_map_scroll, handle(), columns, rows, new_terrain);
    }
    /// Grows, shrinks or moves its bounds. Cells keep their coordinates, and those that come in get
    /// `new_terrain`.
    Result<> resize(Rect rect, std::uint8_t new_terrain) {
        return call(wf_map_resize, handle(), &rect, new_terrain);
    }

    /// Makes a rectangle of the map a floor, and gives its number.
    Result<std::uint32_t> add_floor(Rect rect, const Layout& placement = {}) {
        return get<std::uint32_t>(wf_map_add_floor, handle(), &rect, address(placement.raw()));
    }
    Result<Rect> floor_bounds(std::uint32_t floor) const {
        return get<Rect>(wf_map_get_floor_bounds, handle(), floor);
    }
    Result<std::uint32_t> floor_at(Cell at) const {
        return get<std::uint32_t>(wf_map_get_floor_at, handle(), &at);
    }

    /// The cell under a position. It may be off the map.
    Result<Cell> world_to_cell(Point point, std::uint32_t floor = 0) const {
        return get<Cell>(wf_map_world_to_cell, handle(), floor, &point);
    }
    Result<> world_to_cells(Input<Point> points, Span<Cell> out, std::uint32_t floor = 0) const {
        return call_each({points.size(), out.size()}, wf_map_world_to_cells, handle(), floor, points.data(),
                         points.size(), out.data());
    }
    /// The position of a cell's centre.
    Result<Point> cell_to_world(Cell at) const { return get<Point>(wf_map_cell_to_world, handle(), &at); }
    Result<> cells_to_world(Input<Cell> cells, Span<Point> out) const {
        return call_each({cells.size(), out.size()}, wf_map_cells_to_world, handle(), cells.data(),
                         cells.size(), out.data());
    }
};

}  // namespace detail

}  // namespace wayfield
