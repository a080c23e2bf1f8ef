#pragma once

#include <ankerl/unordered_dense.h>

#include "support/strings.h"

namespace irpad {

/// Hashes a key by its bytes, where those are all that there is to it.
template <typename Key>
struct Hash {
  using is_avalanching = void;

  uint64_t operator()(const Key& key) const {
    if constexpr (std::convertible_to<Key, std::string_view>) {
      return hashBytes(key);
    } else if constexpr (std::is_pointer_v<Key>) {
      const uint64_t product = reinterpret_cast<uintptr_t>(key) * uint64_t{0x9E3779B97F4A7C15};
      return product ^ (product >> 32);
    } else if constexpr (std::has_unique_object_representations_v<Key>) {
      return hashBytes({reinterpret_cast<const char*>(&key), sizeof key});
    } else {
      return ankerl::unordered_dense::hash<Key>{}(key);
    }
  }
};

/// Flat tables that iterate in order of insertion. Insertion moves the entries.
template <typename Key, typename Mapped>
using HashMap = ankerl::unordered_dense::map<Key, Mapped, Hash<Key>>;
template <typename Key>
using HashSet = ankerl::unordered_dense::set<Key, Hash<Key>>;

}  // namespace irpad
