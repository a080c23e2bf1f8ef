#pragma once

#include <span>

#include "ir/handle.h"
#include "source/source_text.h"
#include "support/hash_map.h"

namespace irpad {

/// What stands around the ops of a file. Text that irpad cannot see into may name any of it, so none of it is renamed
/// or dropped.
struct WrittenFile {
  struct Alias {
    SourceRange name;
    /// From the name to the end of what it stands for.
    SourceRange definition;
    Handle handle;
    /// True if it is defined below the last op, where only locations can use it.
    bool isDeferred = false;
  };
  struct Distinct {
    Handle attribute;
    uint64_t number = 0;
  };

  /// From each name, with its sigil, to its place among `aliases`.
  HashMap<std::string_view, size_t> indexAliases(std::string_view source) const;

  /// In text order.
  std::span<const Alias> aliases;
  /// In the order of their ids.
  std::span<const Distinct> distincts;
  /// Each `{-# … #-}`.
  std::span<const SourceRange> metadata;
  /// A loose op names values too.
  bool keepsValueNames = false;
};

}  // namespace irpad
