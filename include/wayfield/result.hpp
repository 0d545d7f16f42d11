// The error model: every call that can fail returns a Result, with exceptions on or off.

#pragma once

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <string>
#include <utility>
#include "enums.hpp"

namespace wayfield {

/// The C name of a code, such as "WF_ERROR_BUSY".
inline const char* status_name(StatusCode code) noexcept {
    return wf_status_name(static_cast<wf_status>(code));
}

/// Why a call failed. It owns its message, so later errors do not change it.
class Error : public std::exception {
public:
    Error(StatusCode code, std::string message) : code_(code), message_(std::move(message)) {}

    StatusCode code() const noexcept { return code_; }
    /// The cause, in UTF-8.
    const char* what() const noexcept override { return message_.c_str(); }

private:
    StatusCode code_;
    std::string message_;
};

namespace detail {

[[noreturn]] inline void fail(const Error& error) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw error;
#else
    std::fprintf(stderr, "wayfield: %s: %s\n", status_name(error.code()), error.what());
    std::abort();
#endif
}

/// What every Result has, whatever its value.
class Verdict {
public:
    /// Whether the call succeeded. A search that finds no path has succeeded: see its outcome.
    bool ok() const noexcept { return !error_; }
    StatusCode code() const noexcept { return error_ ? error_->code() : StatusCode::ok; }
    /// The error of a call that failed. Asking a success for it fails as value() does.
    const Error& error() const {
        if (!error_) fail(Error(StatusCode::no_result, "error() was called on a Result that is ok"));
        return *error_;
    }

protected:
    Verdict() noexcept {}
    explicit Verdict(Error cause) : error_(std::move(cause)) {}
    void insist() const {
        if (error_) fail(*error_);
    }

private:
    std::optional<Error> error_;
};

}  // namespace detail

/// A value or an Error. It does not convert to bool, which would be misread where the value is an answer.
template <class T = void>
class [[nodiscard]] Result : public detail::Verdict {
public:
    Result(T answer) : value_(std::move(answer)) {}
    Result(Error cause) : Verdict(std::move(cause)) {}

    /// The value. After an error this throws it, or with exceptions off prints it and aborts.
    T& value() & {
        insist();
        return *value_;
    }
    const T& value() const& {
        insist();
        return *value_;
    }
    T value() && {
        insist();
        return std::move(*value_);
    }

    /// As value().
    T* operator->() { return &value(); }
    const T* operator->() const { return &value(); }

    T value_or(T fallback) const& { return value_.value_or(std::move(fallback)); }
    T value_or(T fallback) && { return std::move(value_).value_or(std::move(fallback)); }

private:
    std::optional<T> value_;
};

/// Success or an Error.
template <>
class [[nodiscard]] Result<void> : public detail::Verdict {
public:
    Result() noexcept {}
    Result(Error cause) : Verdict(std::move(cause)) {}

    /// After an error this throws it, or with exceptions off prints it and aborts.
    void value() const { insist(); }
};

}  // namespace wayfield
