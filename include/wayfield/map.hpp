// A map as a whole: making, saving, indexes, memory and edit groups. The other map_*.hpp hold its other
// members.

#pragma once

#include <string_view>
#include "map_level.hpp"

namespace wayfield {

/// Edits that become visible at once on commit(), and are undone if the group is destroyed first. It must
/// end on the thread that began it, and before any group that it is inside.
class EditGroup {
public:
    EditGroup(EditGroup&& other) noexcept : map_(std::exchange(other.map_, {})) {}
    ~EditGroup() {
        if (map_.id != 0) wf_map_cancel_group(map_);
    }

    Result<> commit() { return close(wf_map_commit_group); }
    Result<> cancel() { return close(wf_map_cancel_group); }

private:
    friend class Map;
    explicit EditGroup(wf_map map) noexcept : map_(map) {}

    Result<> close(wf_status (*how)(wf_map)) {
        if (map_.id == 0) return Error(StatusCode::invalid_handle, "the edit group has ended already");
        Result<> closed = detail::call(how, map_);
        if (closed.ok()) map_ = {};
        return closed;
    }

    wf_map map_;
};

/// A grid of cells and all that lies on it. Threads may share it, to search and to edit.
class Map : public detail::MapLevel {
public:
    using MapLevel::MapLevel;

    /// A map of terrain 1. For profile 0, terrain 0 is a wall and any other is its own cost.
    static Result<Map> create(const MapOptions& options) {
        return detail::create<Map>(wf_map_create, detail::address(options.raw()));
    }
    /// A map from a line for each row. With no legend, `#` is terrain 0, `.` is 1 and a digit is itself.
    static Result<Map> from_rows(std::string_view text, const MapOptions& options = {},
                                 Input<LegendEntry> legend = {}) {
        return detail::create<Map>(wf_map_create_from_rows, detail::address(options.raw()), text.data(),
                                   text.size(), legend.data(), legend.size());
    }
    static Result<Map> from_moving_ai(std::string_view text, const MapOptions& options = {},
                                      Input<LegendEntry> legend = {}) {
        return detail::create<Map>(wf_map_create_from_moving_ai, detail::address(options.raw()), text.data(),
                                   text.size(), legend.data(), legend.size());
    }
    /// A level, which has no ground until bake(). The geometry gives it its up axis, and by default its
    /// bounds.
    static Result<Map> create_level(const Geometry& geometry, const LevelOptions& options = {}) {
        return detail::create<Map>(wf_map_create_level, geometry.handle(), detail::address(options.raw()));
    }
    /// A map from what save() gave. Set a budget, in bytes, for a file from a stranger.
    static Result<Map> load(Input<std::uint8_t> bytes, std::uint64_t memory_budget = 0) {
        return detail::create<Map>(wf_map_load, bytes.data(), bytes.size(), memory_budget);
    }
    Result<Span<std::uint8_t>> save(Output<std::uint8_t> out) const {
        return detail::computed_list(out, wf_map_save, handle());
    }

    Result<MapInfo> info() const { return detail::convert<MapInfo, wf_map_info>(wf_map_get_info, handle()); }
    /// Equal for equal content on every platform.
    Result<std::uint64_t> content_hash() const {
        return detail::get<std::uint64_t>(wf_map_content_hash, handle());
    }

    Result<EditGroup> begin_group() {
        if (const Result<> begun = detail::call(wf_map_begin_group, handle()); !begun.ok())
            return begun.error();
        return EditGroup(handle());
    }

    /// Repairs every prepared index now, so that the next query need not.
    Result<> refresh() { return detail::call(wf_map_refresh, handle()); }
    Result<> prepare(Mode mode, std::uint32_t profile = 0) {
        return detail::call(wf_map_prepare, handle(), profile, mode);
    }
    /// Frees an index. A later query builds it again.
    Result<> release(Mode mode, std::uint32_t profile = 0) {
        return detail::call(wf_map_release, handle(), profile, mode);
    }
    Result<> prepare_mesh(std::uint32_t profile = 0) {
        return detail::call(wf_map_prepare_mesh, handle(), profile);
    }
    Result<> release_mesh(std::uint32_t profile = 0) {
        return detail::call(wf_map_release_mesh, handle(), profile);
    }

    Result<MemoryInfo> memory_info() const {
        return detail::get<MemoryInfo>(wf_map_get_memory_info, handle());
    }
    /// Zero lifts the limit.
    Result<> set_memory_budget(std::uint64_t bytes) {
        return detail::call(wf_map_set_memory_budget, handle(), bytes);
    }
};

}  // namespace wayfield
