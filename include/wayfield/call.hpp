// Calling the C functions: arguments in, statuses and lists out. Nothing here is for users.

#pragma once

#include <cstdint>
#include <cstring>
#include "result.hpp"
#include "span.hpp"

namespace wayfield {

namespace detail {

/// Whether `T` has the layout of the C struct `T::Mirrored`, so that arrays of it are passed with no copy.
template <class T, class = void>
inline constexpr bool is_mirror = false;
template <class T>
inline constexpr bool is_mirror<T, std::void_t<typename T::Mirrored>> = true;

template <class T, class = void>
inline constexpr bool has_struct_size = false;
template <class T>
inline constexpr bool has_struct_size<T, std::void_t<decltype(T::struct_size)>> = true;

/// A struct of the C defaults.
template <class T>
T blank() {
    T value{};
    if constexpr (has_struct_size<T>) value.struct_size = sizeof(T);
    return value;
}

/// An argument as C takes it. Only the library reads through the pointers that this casts.
template <class T>
auto lower(T value) {
    if constexpr (std::is_enum_v<T>)
        return static_cast<std::underlying_type_t<T>>(value);
    else
        return value;
}
template <class T>
auto lower(T* items) {
    if constexpr (std::is_enum_v<T>) {
        return reinterpret_cast<std::underlying_type_t<T>*>(items);
    } else if constexpr (is_mirror<T>) {
        using C = typename T::Mirrored;
        static_assert(sizeof(T) == sizeof(C) && alignof(T) == alignof(C) && std::is_standard_layout_v<T>);
        return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const C, C>*>(items);
    } else {
        return items;
    }
}

/// Copies between a member and its C field: a number of another type, or the bytes of a mirror or an array.
template <class To, class From>
void assign(To& to, const From& from) {
    if constexpr (std::is_scalar_v<To>) {
        to = static_cast<To>(from);
    } else {
        static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To>);
        std::memcpy(static_cast<void*>(&to), &from, sizeof(To));
    }
}

/// The address of an argument, which may be a temporary: it lasts to the end of the calling statement.
template <class T>
const T* address(const T& value) {
    return &value;
}
template <class T>
const T* address(const std::optional<T>& value) {
    return value ? &*value : nullptr;
}

/// C tells an absent list from an empty one by its pointer, and an empty vector's may be null.
template <class T>
const T* first_of(const std::optional<Span<const T>>& items) {
    static constexpr T unread{};
    return !items ? nullptr : items->empty() ? &unread : items->data();
}

constexpr std::uint32_t flag(bool is_set, std::uint32_t bit) { return is_set ? bit : 0; }

inline Error last_error(wf_status status) { return Error(static_cast<StatusCode>(status), wf_last_error()); }

template <class Function, class... Arguments>
Result<> call(Function function, Arguments... arguments) {
    const wf_status status = function(detail::lower(arguments)...);
    if (status != WF_OK) return last_error(status);
    return {};
}

/// Calls a function whose last parameter gets an `Out`, and gives that as a `T`.
template <class T, class Out = T, class Function, class... Arguments>
Result<T> get(Function function, Arguments... arguments) {
    Out out = blank<Out>();
    const wf_status status = function(detail::lower(arguments)..., detail::lower(&out));
    if (status != WF_OK) return last_error(status);
    return static_cast<T>(out);
}

/// As get, for a `T` that is made by its from_raw.
template <class T, class Out, class Function, class... Arguments>
Result<T> convert(Function function, Arguments... arguments) {
    const Result<Out> out = detail::get<Out>(function, arguments...);
    if (!out.ok()) return out.error();
    return T::from_raw(out.value());
}

/// Calls a function that ends in a yes or no.
template <class Function, class... Arguments>
Result<bool> ask(Function function, Arguments... arguments) {
    return detail::get<bool, std::uint32_t>(function, arguments...);
}

/// Calls a function that ends in `cell, found`.
template <class Function, class... Arguments>
Result<std::optional<wf_cell>> find_cell(Function function, Arguments... arguments) {
    wf_cell cell{};
    const Result<bool> found = detail::ask(function, arguments..., &cell);
    if (!found.ok()) return found.error();
    return found.value() ? std::optional<wf_cell>(cell) : std::nullopt;
}

/// Calls a function that ends in `buffer, capacity, count`. A vector first offers `room` items, and grows
/// until the list fits: another thread's edit can lengthen it between two tries.
template <class T, class Function, class... Arguments>
Result<Span<T>> list_from(std::size_t room, Output<T> out, Function function, Arguments... arguments) {
    const std::size_t size_before = out.items().size();
    if (room > size_before) out.resize(room);
    Span<T> buffer = out.can_grow() && room == 0 ? Span<T>() : out.items();
    for (;;) {
        std::size_t count = 0;
        T* first = buffer.empty() ? nullptr : buffer.data();
        const wf_status status =
            function(detail::lower(arguments)..., detail::lower(first), buffer.size(), &count);
        if (status != WF_OK && !(status == WF_ERROR_BUFFER_TOO_SMALL && out.can_grow())) {
            out.resize(size_before);
            return last_error(status);
        }
        if (count > buffer.size() && !out.can_grow()) {
            return Error(StatusCode::buffer_too_small,
                         "the buffer is empty, and the list has " + std::to_string(count) + " items");
        }
        out.resize(count);
        if (count <= buffer.size()) return Span<T>(out.items().data(), count);
        buffer = out.items();
    }
}

/// For a list whose length is at hand: asks for that first.
template <class T, class Function, class... Arguments>
Result<Span<T>> list(Output<T> out, Function function, Arguments... arguments) {
    return detail::list_from(0, out, function, arguments...);
}

/// For a list that each call works out: tries the room that there is first.
template <class T, class Function, class... Arguments>
Result<Span<T>> computed_list(Output<T> out, Function function, Arguments... arguments) {
    return detail::list_from(out.capacity(), out, function, arguments...);
}

/// Calls a function that takes one count for several arrays, unless their `lengths` differ.
template <class Function, class... Arguments>
Result<> call_each(std::initializer_list<std::size_t> lengths, Function function, Arguments... arguments) {
    for (const std::size_t length : lengths) {
        if (length == *lengths.begin()) continue;
        return Error(StatusCode::invalid_argument, "the arrays must be of one length, but have " +
                                                       std::to_string(*lengths.begin()) + " and " +
                                                       std::to_string(length) + " items");
    }
    return detail::call(function, arguments...);
}

}  // namespace detail

}  // namespace wayfield
