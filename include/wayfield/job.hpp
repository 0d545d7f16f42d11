// Work that is done a slice at a time, and the process's pool of workers.

#pragma once

#include "field.hpp"
#include "query.hpp"

namespace wayfield {

inline constexpr std::uint32_t unlimited_budget = WF_WORK_UNLIMITED;

/// A path, a field, an index or a bake, worked out on the map as it was when the job began. Threads may share
/// it. Destroying it cancels it.
class Job : public detail::Owner<wf_job> {
public:
    using Owner::Owner;

    static Result<Job> begin_path(const Map& map, const PathRequest& request) {
        return detail::create<Job>(wf_job_begin_path, map.handle(), detail::address(request.raw()));
    }
    static Result<Job> begin_field(const Map& map, const FieldOptions& options) {
        const Result<wf_field_desc> desc = options.raw();
        if (!desc.ok()) return desc.error();
        return detail::create<Job>(wf_job_begin_field, map.handle(), &desc.value());
    }
    static Result<Job> begin_index(const Map& map, Mode mode, std::uint32_t profile = 0) {
        return detail::create<Job>(wf_job_begin_index, map.handle(), profile, mode);
    }
    /// Works on the geometry as it is now. The map is unchanged until apply_bake().
    static Result<Job> begin_bake(const Map& map, const Geometry& geometry, std::optional<Aabb> within = {}) {
        return detail::create<Job>(wf_job_begin_bake, map.handle(), geometry.handle(),
                                   detail::address(within));
    }

    /// Works on this thread until it ends or the budget is spent. A unit is about one cell of A*.
    Result<JobInfo> advance(std::uint32_t budget) {
        return detail::convert<JobInfo, wf_job_info>(wf_job_advance, handle(), budget);
    }
    Result<JobInfo> info() const { return detail::convert<JobInfo, wf_job_info>(wf_job_get_info, handle()); }
    Result<> cancel() { return detail::call(wf_job_cancel, handle()); }

    /// Makes its answer the query's last result.
    Result<PathInfo> read_path(Query& query) const {
        return detail::get<PathInfo>(wf_job_read_path, handle(), query.handle());
    }
    /// Hands over its field, once.
    Result<Field> take_field() { return detail::create<Field>(wf_job_take_field, handle()); }
    /// Makes its ground that of the map that it was begun for, once.
    Result<> apply_bake(Map& map) { return detail::call(wf_job_apply_bake, handle(), map.handle()); }
};

namespace pool {

inline constexpr std::uint32_t max_workers = WF_MAX_WORKERS;

/// Starts or ends threads; at first there are none. No answer depends on their number.
inline Result<> set_workers(std::uint32_t count) { return detail::call(wf_pool_set_workers, count); }
inline std::uint32_t workers() noexcept { return wf_pool_get_workers(); }

/// Queues a job, which stays the caller's. Higher priorities go first.
inline Result<> submit(const Job& job, std::int32_t priority = 0) {
    return detail::call(wf_pool_submit, job.handle(), priority);
}
/// Works on the queue on this thread, and gives the number of jobs that have not ended.
inline Result<std::size_t> advance(std::uint32_t budget) {
    return detail::get<std::size_t>(wf_pool_advance, budget);
}
/// Takes as many of the jobs that have ended as fit. A handle is equal to the Job that owns it.
inline Result<Span<wf_job>> poll(Span<wf_job> out) {
    const auto count = detail::get<std::size_t>(wf_pool_poll, out.data(), out.size());
    if (!count.ok()) return count.error();
    return Span<wf_job>(out.data(), count.value());
}

}  // namespace pool

}  // namespace wayfield
