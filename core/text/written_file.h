#pragma once

// Text that irpad cannot see into is kept as it was written: a loose op, or the body of an unknown type or attribute.

#include <span>

#include "ir/handle.h"
#include "support/hash_map.h"
#include "support/source_text.h"

namespace irpad {

/// What stands around the ops of a file. Kept text may name any of it, so none of it is renamed or dropped.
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

/// The body of an unknown dialect's type or attribute. Empty for any other.
std::string_view keptTextOf(Handle handle);

/// Visits each `#name`, `!name` and `@name`, with its sigil. Kept text need not be made of tokens, so this looks into
/// strings and comments too. A NUL must follow `text` in memory, though not at once.
void forEachWrittenName(std::string_view text, FunctionRef<void(std::string_view)> visit);

}  // namespace irpad
