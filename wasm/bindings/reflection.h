#pragma once

// The names of structs, fields and enumerators, as the compiler knows them.

#include <array>
#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace irpad {

/// A string that may be megabytes long. Embind's own conversion visits every byte in JavaScript; this one is a single
/// call of TextEncoder or TextDecoder on the heap.
struct BulkText {
  std::string utf8;
};

}  // namespace irpad

namespace irpad::reflection {

template <typename T>
concept IsVector = std::same_as<T, std::vector<typename T::value_type>>;
template <typename T>
concept IsOptional = std::same_as<T, std::optional<typename T::value_type>>;
template <typename T>
concept IsRecord = std::is_aggregate_v<T> && !std::same_as<T, BulkText>;

/// Calls `visit.template operator()<index>(name)` for each field of a struct.
template <typename Struct, typename Visit>
void forEachField(Visit visit) {
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    (visit.template operator()<kIndex>(boost::pfr::get_name<kIndex, Struct>().data()), ...);
  }(std::make_index_sequence<boost::pfr::tuple_size_v<Struct>>());
}

/// `Box` from the signature of a function that is instantiated with `irpad::Box`. For a number that names no
/// enumerator, which is written as a cast, it is empty.
constexpr std::string_view lastName(std::string_view signature) {
  signature.remove_suffix(1);  // the bracket that closes `[T = irpad::Box]`
  const std::string_view name = signature.substr(signature.find_last_of(": )") + 1);
  return name.front() >= '0' && name.front() <= '9' ? std::string_view() : name;
}

template <typename T>
consteval std::string_view typeName() {
  return lastName(__PRETTY_FUNCTION__);
}

template <auto kValue>
consteval std::string_view enumeratorName() {
  return lastName(__PRETTY_FUNCTION__);
}

/// The enumerators of `Enum`, which count from 0, in lower camel case and each with a NUL behind it.
template <typename Enum>
inline constexpr auto kEnumerators = []<size_t... kIndex>(std::index_sequence<kIndex...>) {
  constexpr std::array names{enumeratorName<static_cast<Enum>(kIndex)>()...};
  static_assert(!names.front().empty() && names.back().empty(), "an enum counts from 0, and not far");
  std::array<char, (names[kIndex].size() + ...) + ((names[kIndex].empty() ? 0 : 1) + ...)> list{};
  for (auto end = list.begin(); const std::string_view name : names) {
    if (name.empty()) continue;
    *end++ = static_cast<char>(name.front() | 0x20);
    for (const char c : name.substr(1)) *end++ = c;
    ++end;
  }
  return list;
}(std::make_index_sequence<24>());

template <typename Enum>
constexpr std::string_view enumerators() {
  return {kEnumerators<Enum>.data(), kEnumerators<Enum>.size()};
}

inline std::vector<const char*> namesIn(std::string_view enumerators) {
  std::vector<const char*> names;
  for (size_t at = 0; at < enumerators.size(); at = enumerators.find('\0', at) + 1) names.push_back(&enumerators[at]);
  return names;
}

}  // namespace irpad::reflection
