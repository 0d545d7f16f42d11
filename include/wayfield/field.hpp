// Flow fields, and a cache of them.

#pragma once

#include "map.hpp"

namespace wayfield {

using FieldInfo = wf_field_info;
using FieldCacheInfo = wf_field_cache_info;

/// The cheapest route from every cell to some goals. It shows the map as it was until update(). Reading a
/// lazy field computes it, so no member is for two threads at once.
class Field : public detail::Owner<wf_field> {
public:
    using Owner::Owner;

    static Result<Field> create(const Map& map, const FieldOptions& options) {
        const Result<wf_field_desc> desc = options.raw();
        if (!desc.ok()) return desc.error();
        return detail::create<Field>(wf_field_create, map.handle(), &desc.value());
    }
    /// The field of one goal.
    static Result<Field> toward(const Map& map, Cell goal, std::uint32_t profile = 0) {
        FieldOptions options;
        options.goals = {&goal, 1};
        options.profile = profile;
        return create(map, options);
    }

    Result<FieldInfo> info() const { return detail::get<FieldInfo>(wf_field_get_info, handle()); }
    Result<std::uint64_t> bytes_in_use() const {
        return detail::get<std::uint64_t>(wf_field_bytes_in_use, handle());
    }
    Result<bool> is_stale(const Map& map) const {
        return detail::ask(wf_field_is_stale, handle(), map.handle());
    }
    /// Repairs what edits have reached. It may be called every frame.
    Result<> update(const Map& map) { return detail::call(wf_field_update, handle(), map.handle()); }
    /// update(), with the extra costs that an Influence gives now. `{}` takes them away.
    Result<> set_influence(const Map& map, wf_influence layer, double scale = 1) {
        return detail::call(wf_field_set_influence, handle(), map.handle(), layer, scale);
    }

    Result<double> cost(Cell cell) const { return detail::get<double>(wf_field_cost, handle(), &cell); }
    Result<> costs(Span<float> out) const {
        return detail::call(wf_field_costs, handle(), out.data(), out.size());
    }
    Result<> costs_in(Rect rect, Span<float> out) const {
        return detail::call(wf_field_costs_in, handle(), &rect, out.data(), out.size());
    }
    Result<> directions(Span<Point> out) const {
        return detail::call(wf_field_directions, handle(), out.data(), out.size());
    }
    Result<> directions_in(Rect rect, Span<Point> out) const {
        return detail::call(wf_field_directions_in, handle(), &rect, out.data(), out.size());
    }

    /// The next cell of a cheapest route; the cell itself at the end, or if there is none.
    Result<Cell> next(Cell cell) const { return detail::get<Cell>(wf_field_next, handle(), &cell); }
    Result<> next_cells(Input<Cell> cells, Span<Cell> out) const {
        return detail::call_each({cells.size(), out.size()}, wf_field_next_cells, handle(), cells.data(),
                                 cells.size(), out.data());
    }
    Result<FlowSample> sample(Point position, std::uint32_t floor = 0) const {
        return detail::get<FlowSample>(wf_field_sample, handle(), floor, &position);
    }
    Result<> samples(Input<Point> positions, Span<FlowSample> out, std::uint32_t floor = 0) const {
        return detail::call_each({positions.size(), out.size()}, wf_field_samples, handle(), floor,
                                 positions.data(), positions.size(), out.data());
    }
    Result<> samples_3d(Input<Point3> points, Span<FlowSample> out) const {
        return detail::call_each({points.size(), out.size()}, wf_field_samples_3d, handle(), points.data(),
                                 points.size(), out.data());
    }
};

/// Lazy fields by map and key, which are made, updated and dropped as needed.
class FieldCache : public detail::Owner<wf_field_cache> {
public:
    using Owner::Owner;

    static Result<FieldCache> create(std::uint64_t budget_bytes) {
        return detail::create<FieldCache>(wf_field_cache_create, budget_bytes);
    }
    Result<> set_budget(std::uint64_t bytes) {
        return detail::call(wf_field_cache_set_budget, handle(), bytes);
    }
    Result<FieldCacheInfo> info() const {
        return detail::get<FieldCacheInfo>(wf_field_cache_get_info, handle());
    }

    Result<> samples(const Map& map, const FieldKey& key, Input<Point> positions, Span<FlowSample> out,
                     std::uint32_t floor = 0) {
        return detail::call_each({positions.size(), out.size()}, wf_field_cache_samples, handle(),
                                 map.handle(), detail::address(key.raw()), floor, positions.data(),
                                 positions.size(), out.data());
    }
    Result<> samples_3d(const Map& map, const FieldKey& key, Input<Point3> points, Span<FlowSample> out) {
        return detail::call_each({points.size(), out.size()}, wf_field_cache_samples_3d, handle(),
                                 map.handle(), detail::address(key.raw()), points.data(), points.size(),
                                 out.data());
    }
    Result<> next_cells(const Map& map, const FieldKey& key, Input<Cell> cells, Span<Cell> out) {
        return detail::call_each({cells.size(), out.size()}, wf_field_cache_next_cells, handle(),
                                 map.handle(), detail::address(key.raw()), cells.data(), cells.size(),
                                 out.data());
    }
};

}  // namespace wayfield
