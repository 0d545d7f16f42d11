// Calls about the library as a whole.

#pragma once

#include "call.hpp"

namespace wayfield {

/// The version of these headers, as major * 10000 + minor * 100 + patch.
inline constexpr std::uint32_t header_version = WF_VERSION;

/// The version of the library that is loaded, in the same form.
inline std::uint32_t version() noexcept { return wf_version(); }

/// Fails if the library is older than these headers. Every call that makes an object begins with it.
inline Result<> check_version() {
    if (version() >= header_version) return {};
    const auto dotted = [](std::uint32_t number) {
        return std::to_string(number / 10000) + '.' + std::to_string(number / 100 % 100) + '.' +
               std::to_string(number % 100);
    };
    return Error(StatusCode::newer_version,
                 "this program was compiled for Wayfield " + dotted(header_version) +
                     " but is using library " + dotted(version()) + "; replace the library with " +
                     dotted(header_version) + " or later, or compile against the headers that came with it");
}

/// Makes the library take all of its heap memory from these functions. Call it before anything else.
inline Result<> set_allocator(wf_allocate_fn allocate, wf_deallocate_fn deallocate, void* user = nullptr) {
    return detail::call(wf_allocator_set, allocate, deallocate, user);
}

/// The same with a thread-safe `std::pmr::memory_resource`, or anything with its `allocate` and `deallocate`.
/// It must outlive every use of the library. An exception from `allocate` counts as having no memory.
template <class Resource>
Result<> set_allocator(Resource& resource) {
    const auto allocate = [](std::size_t size, std::size_t alignment, void* user) noexcept -> void* {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            return static_cast<Resource*>(user)->allocate(size, alignment);
        } catch (...) {
            return nullptr;
        }
#else
        return static_cast<Resource*>(user)->allocate(size, alignment);
#endif
    };
    const auto deallocate = [](void* block, std::size_t size, std::size_t alignment, void* user) noexcept {
        static_cast<Resource*>(user)->deallocate(block, size, alignment);
    };
    return set_allocator(+allocate, +deallocate, &resource);
}

inline Kernel active_kernel() noexcept { return static_cast<Kernel>(wf_kernel_active()); }
inline Result<> select_kernel(Kernel kernel) { return detail::call(wf_kernel_select, kernel); }

/// Ends the workers and destroys every object. Owners that remain give errors, and are safe to destroy.
inline Result<> shutdown() { return detail::call(wf_shutdown); }

}  // namespace wayfield
