// Ownership of a handle.

#pragma once

#include "library.hpp"

namespace wayfield {

namespace detail {

/// Each kind of handle's destructor.
struct Destroy {
    void operator()(wf_map map) const noexcept { wf_map_destroy(map); }
    void operator()(wf_geometry geometry) const noexcept { wf_geometry_destroy(geometry); }
    void operator()(wf_query query) const noexcept { wf_query_destroy(query); }
    void operator()(wf_goal_set set) const noexcept { wf_goal_set_destroy(set); }
    void operator()(wf_fog fog) const noexcept { wf_fog_destroy(fog); }
    void operator()(wf_graph graph) const noexcept { wf_graph_destroy(graph); }
    void operator()(wf_influence layer) const noexcept { wf_influence_destroy(layer); }
    void operator()(wf_field field) const noexcept { wf_field_destroy(field); }
    void operator()(wf_field_cache cache) const noexcept { wf_field_cache_destroy(cache); }
    void operator()(wf_path path) const noexcept { wf_path_destroy(path); }
    void operator()(wf_follower follower) const noexcept { wf_follower_destroy(follower); }
    void operator()(wf_crowd crowd) const noexcept { wf_crowd_destroy(crowd); }
    void operator()(wf_cell_group group) const noexcept { wf_cell_group_destroy(group); }
    void operator()(wf_job job) const noexcept { wf_job_destroy(job); }
};

/// Owns a handle, or is empty: when default-constructed, moved from, reset or detached.
template <class Handle>
class Owner {
public:
    using handle_type = Handle;

    Owner() noexcept = default;
    /// Takes over a handle from the C API.
    explicit Owner(Handle adopted) noexcept : handle_(adopted) {}
    Owner(Owner&& other) noexcept : handle_(other.detach()) {}
    Owner& operator=(Owner&& other) noexcept {
        const Handle taken = other.detach();
        reset();
        handle_ = taken;
        return *this;
    }

    /// The handle, for the C API or an options struct. It stays this owner's.
    Handle handle() const noexcept { return handle_; }
    operator Handle() const& noexcept { return handle_; }
    operator Handle() const&& = delete;

    explicit operator bool() const noexcept { return handle_.id != 0; }
    /// Gives up the handle, which the caller must destroy.
    [[nodiscard]] Handle detach() noexcept { return std::exchange(handle_, Handle{}); }
    /// Destroys the object now.
    void reset() noexcept {
        if (handle_.id != 0) Destroy()(detach());
    }

protected:
    ~Owner() { reset(); }

private:
    Handle handle_{};
};

/// Calls a function whose last parameter gets a new handle.
template <class T, class Function, class... Arguments>
Result<T> create(Function function, Arguments... arguments) {
    if (const Result<> matched = check_version(); !matched.ok()) return matched.error();
    return detail::get<T, typename T::handle_type>(function, arguments...);
}

}  // namespace detail

}  // namespace wayfield
