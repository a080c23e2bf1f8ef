#pragma once

// How `Uniqued` hashes, compares, copies and walks the parameters of a kind. A parameter is a number, an enum, a
// pointer to static data, a handle, a string, a `name` and `value` pair of handles, or a span of any of them.

#include <algorithm>
#include <cstring>

#include "ir/context.h"
#include "ir/handle.h"
#include "support/strings.h"

namespace irpad::parameters {

template <typename T>
concept IsString = std::same_as<T, std::string_view>;
template <typename T>
concept IsSpan = std::same_as<T, std::span<typename T::element_type>>;
template <typename T>
concept IsHandle = std::derived_from<T, Handle>;
template <typename T>
concept IsNamed = IsHandle<decltype(T::name)> && IsHandle<decltype(T::value)>;
template <typename T>
concept IsStringSpan = IsSpan<T> && IsString<typename T::value_type>;
template <typename T>
concept HoldsHandles = IsSpan<T> && (IsHandle<typename T::value_type> || IsNamed<typename T::value_type>);

/// Identity is by bits, so that a NaN equals itself and -0.0 differs from 0.0.
template <typename T>
std::string_view bytesOf(const T& parameter) {
  if constexpr (IsString<T>) {
    return parameter;
  } else if constexpr (IsSpan<T>) {
    return {reinterpret_cast<const char*>(parameter.data()), parameter.size_bytes()};
  } else {
    static_assert(std::has_unique_object_representations_v<T> || std::is_floating_point_v<T>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is identified by its own bits.
    return {reinterpret_cast<const char*>(&parameter), sizeof(T)};
  }
}

template <typename T>
void mixInto(uint64_t& hash, const T& parameter) {
  if constexpr (IsStringSpan<T>) {
    for (const std::string_view item : parameter) mixInto(hash, item);
  } else {
    hash = (hash ^ hashBytes(bytesOf(parameter))) * 0x9E3779B97F4A7C15;
  }
}

template <typename T>
bool equal(const T& a, const T& b) {
  if constexpr (IsStringSpan<T>) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  } else {
    return bytesOf(a) == bytesOf(b);
  }
}

/// Makes what `parameter` points to last as long as the context.
template <typename T>
T own(Context& context, const T& parameter) {
  if constexpr (IsStringSpan<T>) {
    const auto items = context.arena().copy(parameter);
    for (std::string_view& item : items) item = context.keep(item);
    return items;
  } else if constexpr (IsString<T>) {
    return context.keep(parameter);
  } else if constexpr (IsSpan<T>) {
    return context.arena().copy(parameter);
  } else {
    return parameter;
  }
}

/// The size of what `parameter` points to.
template <typename T>
size_t ownedBytes(const T& parameter) {
  size_t bytes = 0;
  if constexpr (IsString<T> || IsSpan<T>) bytes = bytesOf(parameter).size();
  if constexpr (IsStringSpan<T>) {
    for (const std::string_view item : parameter) bytes += item.size();
  }
  return bytes;
}

template <typename T>
void forEachChild(const T& parameter, FunctionRef<void(const Storage&)> visit) {
  if constexpr (IsHandle<T>) {
    if (parameter) visit(*parameter.storage());
  } else if constexpr (IsNamed<T>) {
    forEachChild(parameter.value, visit);
  } else if constexpr (HoldsHandles<T>) {
    for (const auto& item : parameter) forEachChild(item, visit);
  }
}

/// False if a replacement is null or of a class that the parameter cannot hold.
template <typename T>
bool mapChildren(T& parameter, Context& context, Arena& scratch,
                 FunctionRef<const Storage*(const Storage&)> replacement) {
  if constexpr (IsHandle<T>) {
    if (!parameter) return true;
    parameter = Handle(replacement(*parameter.storage())).dyn_cast_or_null<T>();
    return static_cast<bool>(parameter);
  } else if constexpr (IsNamed<T>) {
    parameter.name = decltype(T::name)::get(context, parameter.name.value());
    return mapChildren(parameter.value, context, scratch, replacement);
  } else if constexpr (HoldsHandles<T>) {
    const auto items = scratch.copy(parameter);
    parameter = items;
    return std::all_of(items.begin(), items.end(),
                       [&](auto& item) { return mapChildren(item, context, scratch, replacement); });
  } else {
    return true;
  }
}

}  // namespace irpad::parameters
