#pragma once

// What loose reading keeps of the text, so that it can be printed again.

#include <span>

#include "ir/handle.h"
#include "support/source_text.h"

namespace irpad {

class BlockArgument;

/// What stands around the ops of a file. Kept text may name any of it, so it is printed as it was written.
struct WrittenFile {
  struct Alias {
    SourceRange name;
    /// From the name to the end of what it stands for.
    SourceRange definition;
    Handle handle;
    /// True if it is defined below the last op, where only locations can use it.
    bool isDeferred = false;
  };

  /// In text order.
  std::span<const Alias> aliases;
  /// Each `{-# … #-}`.
  std::span<const SourceRange> metadata;
};

/// An op's own text, with holes for the parts that a pass or the printer may change. Its operands are holes too, but
/// each knows its own range.
struct LooseForm {
  struct Hole {
    enum class Kind : uint8_t { Successor, Region, ArgumentLocation };

    SourceRange range;
    Kind kind = Kind::Successor;
    /// Among the op's parts of that kind.
    uint32_t index = 0;
    const BlockArgument* argument = nullptr;
  };

  /// Of the text from the op's name up to its location.
  uint32_t size = 0;
  /// Of the op's first line. Its other lines keep their distance from that.
  uint32_t indentation = 0;
  /// In text order.
  std::span<const Hole> holes;
  const WrittenFile* file = nullptr;
};

}  // namespace irpad
