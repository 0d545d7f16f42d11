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

inline Kernel active_kernel() noexcept { return static_cast<Kernel>(wf_kernel_active()); }
inline Result<> select_kernel(Kernel kernel) { return detail::call(wf_kernel_select, kernel); }

/// Ends the workers and destroys every object. Owners that remain give errors, and are safe to destroy.
inline Result<> shutdown() { return detail::call(wf_shutdown); }

}  // namespace wayfield
