// The members of Map that answer without a Query: regions, sight, analysis and what there is to draw.

#pragma once

#include "map_objects.hpp"

namespace wayfield {

using ChokePoint = wf_choke_point;
using MeshSide = wf_mesh_side;
using Neighbour = wf_neighbour;
using RayHit = wf_ray_hit;

/// The step count of a cell from which no goal can be reached.
inline constexpr std::uint32_t no_steps = WF_NO_STEPS;

struct Changes {
    Span<Rect> rects{};
    /// What to pass as `since` next time.
    std::uint64_t revision = 0;
};

namespace detail {

/// Calls that answer yes or no for many items write 1 or 0 for each.
class MapQuestions : public MapObjects {
public:
    using MapObjects::MapObjects;

    Result<bool> is_reachable(Cell from, Cell to, std::uint32_t profile = 0) const {
        return ask(wf_map_is_reachable, handle(), profile, &from, &to);
    }
    Result<> are_reachable(Cell from, Input<Cell> goals, Span<std::uint32_t> out,
                           std::uint32_t profile = 0) const {
        return call_each({goals.size(), out.size()}, wf_map_are_reachable, handle(), profile, &from,
                         goals.data(), goals.size(), out.data());
    }
    /// The number of a cell's region; 0 if it is blocked.
    Result<std::uint32_t> cell_region(Cell at, std::uint32_t profile = 0) const {
        return get<std::uint32_t>(wf_map_cell_region, handle(), profile, &at);
    }
    Result<> cell_regions(Rect rect, Span<std::uint32_t> out, std::uint32_t profile = 0) const {
        return call(wf_map_cell_regions, handle(), profile, &rect, out.data(), out.size());
    }
    Result<Span<Cell>> flood_fill(Cell from, Output<Cell> out, std::optional<Rect> within = {},
                                  std::uint32_t profile = 0) const {
        return computed_list(out, wf_map_flood_fill, handle(), profile, &from, address(within));
    }
    Result<std::optional<Cell>> random_reachable_cell(Cell from, std::uint64_t seed,
                                                      std::optional<Rect> within = {},
                                                      std::uint32_t profile = 0) const {
        return find_cell(wf_map_random_reachable_cell, handle(), profile, &from, address(within), seed);
    }
    /// Fills `out`, or gives false if there is no cell to draw.
    Result<bool> random_reachable_cells(Cell from, std::uint64_t seed, Span<Cell> out,
                                        std::optional<Rect> within = {}, std::uint32_t profile = 0) const {
        return ask(wf_map_random_reachable_cells, handle(), profile, &from, address(within), seed, out.size(),
                   out.data());
    }
    Result<std::optional<Cell>> nearest_open_cell(Cell target, std::optional<Cell> reachable_from = {},
                                                  std::uint32_t profile = 0, std::uint32_t floor = 0) const {
        return find_cell(wf_map_nearest_open_cell, handle(), profile, floor, &target,
                         address(reachable_from));
    }
    Result<std::optional<Cell>> nearest_open_cell_to_point(Point target,
                                                           std::optional<Cell> reachable_from = {},
                                                           std::uint32_t profile = 0,
                                                           std::uint32_t floor = 0) const {
        return find_cell(wf_map_nearest_open_cell_to_point, handle(), profile, floor, &target,
                         address(reachable_from));
    }

    Result<> cell_costs(Rect rect, Span<float> out, std::uint32_t profile = 0) const {
        return call(wf_map_cell_costs, handle(), profile, &rect, out.data(), out.size());
    }
    Result<Span<Neighbour>> neighbours(Cell at, Output<Neighbour> out, std::uint32_t profile = 0) const {
        return computed_list(out, wf_map_neighbours, handle(), profile, &at);
    }
    /// The largest body size that could stand on a cell.
    Result<std::uint32_t> cell_clearance(Cell at, std::uint32_t profile = 0) const {
        return get<std::uint32_t>(wf_map_cell_clearance, handle(), profile, &at);
    }
    Result<> cell_clearances(Rect rect, Span<std::uint8_t> out, std::uint32_t profile = 0) const {
        return call(wf_map_cell_clearances, handle(), profile, &rect, out.data(), out.size());
    }
    /// It looks at the whole map, twice if `out` has to grow.
    Result<Span<ChokePoint>> choke_points(float max_width, Output<ChokePoint> out,
                                          std::uint32_t profile = 0) const {
        return computed_list(out, wf_map_choke_points, handle(), profile, max_width);
    }
    /// Writes for each cell of the map the fewest steps to any goal, or `no_steps`.
    Result<> step_counts(Input<Cell> goals, Span<std::uint32_t> out, std::uint32_t profile = 0) const {
        return call(wf_map_step_counts, handle(), profile, goals.data(), goals.size(), out.data(),
                    out.size());
    }
    Result<Changes> changes_since(std::uint64_t since, Output<Rect> out) const {
        std::uint64_t revision = 0;
        const auto rects = computed_list(out, [&](Rect* buffer, std::size_t capacity, std::size_t* count) {
            return wf_map_changes_since(handle(), since, buffer, capacity, count, &revision);
        });
        if (!rects.ok()) return rects.error();
        return Changes{rects.value(), revision};
    }

    Result<bool> sees_cell(Cell from, Cell to, std::uint32_t profile = 0) const {
        return ask(wf_map_sees_cell, handle(), profile, &from, &to);
    }
    Result<> sees_cells(Input<Cell> from, Input<Cell> to, Span<std::uint32_t> out,
                        std::uint32_t profile = 0) const {
        return call_each({from.size(), to.size(), out.size()}, wf_map_sees_cells, handle(), profile,
                         from.data(), to.data(), from.size(), out.data());
    }
    Result<bool> sees_point(Point from, Point to, std::uint32_t profile = 0, std::uint32_t floor = 0) const {
        return ask(wf_map_sees_point, handle(), profile, floor, &from, &to);
    }
    Result<> sees_points(Input<Point> from, Input<Point> to, Span<std::uint32_t> out,
                         std::uint32_t profile = 0, std::uint32_t floor = 0) const {
        return call_each({from.size(), to.size(), out.size()}, wf_map_sees_points, handle(), profile, floor,
                         from.data(), to.data(), from.size(), out.data());
    }
    Result<RayHit> cast_ray(Point from, Point to, std::uint32_t profile = 0, std::uint32_t floor = 0) const {
        return get<RayHit>(wf_map_cast_ray, handle(), profile, floor, &from, &to);
    }
    Result<> cast_rays(Input<Point> from, Input<Point> to, Span<RayHit> out, std::uint32_t profile = 0,
                       std::uint32_t floor = 0) const {
        return call_each({from.size(), to.size(), out.size()}, wf_map_cast_rays, handle(), profile, floor,
                         from.data(), to.data(), from.size(), out.data());
    }
    /// How many of the cells can still be followed from the first.
    Result<std::size_t> check_cells(Input<Cell> cells, std::uint32_t profile = 0) const {
        return get<std::size_t>(wf_map_check_cells, handle(), profile, cells.data(), cells.size());
    }

    Result<Span<Rect>> sectors(Rect rect, Output<Rect> out) const {
        return computed_list(out, wf_map_sectors, handle(), &rect);
    }
    Result<Span<Cell>> portals(Rect rect, Output<Cell> out, std::uint32_t profile = 0) const {
        return computed_list(out, wf_map_portals, handle(), profile, &rect);
    }
    Result<> mesh_polygons_at(Input<Point> points, Span<std::uint64_t> out, std::uint32_t profile = 0) const {
        return call_each({points.size(), out.size()}, wf_map_mesh_polygons_at, handle(), profile,
                         points.data(), points.size(), out.data());
    }
    Result<Span<MeshSide>> mesh_sides(Rect rect, Output<MeshSide> out, std::uint32_t profile = 0) const {
        return computed_list(out, wf_map_mesh_sides, handle(), profile, &rect);
    }
};

}  // namespace detail

}  // namespace wayfield
