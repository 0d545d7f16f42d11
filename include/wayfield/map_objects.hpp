// The members of Map for what it owns: links, obstacles and task grids.

#pragma once

#include "map_cells.hpp"
#include "object_options.hpp"

namespace wayfield {

namespace detail {

class MapObjects : public MapCells {
public:
    using MapCells::MapCells;

    Result<Link> add_link(const LinkOptions& options) {
        return get<Link>(wf_map_add_link, handle(), address(options.raw()));
    }
    Result<> set_link(Link which, const LinkOptions& options) {
        return call(wf_map_set_link, handle(), which, address(options.raw()));
    }
    Result<> set_link_enabled(Link which, bool enabled) {
        return call(wf_map_set_link_enabled, handle(), which, flag(enabled, 1));
    }
    Result<> remove_link(Link which) { return call(wf_map_remove_link, handle(), which); }
    Result<LinkOptions> link(Link which) const {
        return convert<LinkOptions, wf_link_desc>(wf_map_get_link, handle(), which);
    }
    Result<Span<Link>> links(Output<Link> out) const {
        return computed_list(out, wf_map_get_links, handle());
    }

    Result<Span<Cell>> shape_cells(const Shape& shape, Output<Cell> out) const {
        return computed_list(out, wf_map_shape_cells, handle(), address(shape.raw()));
    }
    Result<> paint_terrain(const Shape& shape, std::uint8_t value) {
        return call(wf_map_paint_terrain, handle(), address(shape.raw()), value);
    }
    Result<> paint_tags(const Shape& shape, std::uint32_t add, std::uint32_t clear = 0) {
        return call(wf_map_paint_tags, handle(), address(shape.raw()), add, clear);
    }

    Result<Obstacle> add_obstacle(const Shape& shape, const ObstacleOptions& options = {}) {
        return get<Obstacle>(wf_map_add_obstacle, handle(), address(shape.raw()), address(options.raw()));
    }
    Result<> set_obstacle(Obstacle which, const Shape& shape, const ObstacleOptions& options = {}) {
        return call(wf_map_set_obstacle, handle(), which, address(shape.raw()), address(options.raw()));
    }
    Result<> move_obstacle(Obstacle which, const Pose& pose) {
        return call(wf_map_move_obstacle, handle(), which, &pose);
    }
    Result<> move_obstacles(Input<Obstacle> which, Input<Pose> poses) {
        return call_each({which.size(), poses.size()}, wf_map_move_obstacles, handle(), which.data(),
                         poses.data(), which.size());
    }
    Result<> remove_obstacle(Obstacle which) { return call(wf_map_remove_obstacle, handle(), which); }
    Result<ObstacleInfo> obstacle(Obstacle which) const {
        auto shape = blank<wf_shape>();
        const auto desc = get<wf_obstacle_desc>(wf_map_get_obstacle, handle(), which, &shape);
        if (!desc.ok()) return desc.error();
        return ObstacleInfo{Shape::from_raw(shape), {desc->added_cost, desc->user_id}};
    }
    Result<Span<Point>> obstacle_points(Obstacle which, Output<Point> out) const {
        return list(out, wf_map_get_obstacle_points, handle(), which);
    }
    Result<Span<Obstacle>> obstacles(Output<Obstacle> out) const {
        return computed_list(out, wf_map_get_obstacles, handle());
    }

    Result<TaskGrid> add_task_grid(const TaskGridOptions& options = {}) {
        return get<TaskGrid>(wf_map_add_task_grid, handle(), address(options.raw()));
    }
    Result<> remove_task_grid(TaskGrid grid) { return call(wf_map_remove_task_grid, handle(), grid); }
    Result<TaskGridInfo> task_grid_info(TaskGrid grid) const {
        return get<TaskGridInfo>(wf_map_get_task_grid_info, handle(), grid);
    }
    Result<Span<TaskGrid>> task_grids(Output<TaskGrid> out) const {
        return computed_list(out, wf_map_get_task_grids, handle());
    }

    Result<> mark_tiles(TaskGrid grid, Rect rect, std::uint8_t add, std::uint8_t clear = 0) {
        return call(wf_map_mark_tiles, handle(), grid, &rect, add, clear);
    }
    Result<> set_tiles(TaskGrid grid, Rect rect, Input<std::uint8_t> marks) {
        return call(wf_map_set_tiles, handle(), grid, &rect, marks.data(), marks.size());
    }
    Result<> tiles(TaskGrid grid, Rect rect, Span<std::uint8_t> out) const {
        return call(wf_map_get_tiles, handle(), grid, &rect, out.data(), out.size());
    }

    Result<bool> can_place(TaskGrid grid, const Footprint& footprint, Cell tile) const {
        return ask(wf_map_can_place, handle(), grid, address(footprint.raw()), &tile);
    }
    /// Writes 1 or 0 for each place.
    Result<> can_place_each(TaskGrid grid, const Footprint& footprint, Input<Cell> places,
                            Span<std::uint32_t> out) const {
        return call_each({places.size(), out.size()}, wf_map_can_place_each, handle(), grid,
                         address(footprint.raw()), places.data(), places.size(), out.data());
    }
    Result<std::optional<Cell>> nearest_place(TaskGrid grid, const Footprint& footprint, Cell target,
                                              std::uint32_t max_distance = UINT32_MAX) const {
        return find_cell(wf_map_nearest_place, handle(), grid, address(footprint.raw()), &target,
                         max_distance);
    }
};

}  // namespace detail

}  // namespace wayfield
