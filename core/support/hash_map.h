#pragma once

#include <ankerl/unordered_dense.h>

namespace irpad {

/// Flat tables that iterate in order of insertion. Insertion moves the entries.
template <typename Key, typename Mapped>
using HashMap = ankerl::unordered_dense::map<Key, Mapped>;
template <typename Key>
using HashSet = ankerl::unordered_dense::set<Key>;

}  // namespace irpad
