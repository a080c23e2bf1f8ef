#pragma once

#include <array>

#include "ir/op_source.h"

namespace irpad {

/// What an op never changes: its name, how many parts it has, and where they are written. That would be two thirds of
/// its memory. But most ops of a dump are laid out like many others, and differ only in where they begin.
struct OpLayout {
  const OperationName* name = nullptr;
  uint32_t resultCount = 0;
  uint32_t operandCount = 0;
  uint32_t successorCount = 0;
  uint32_t regionCount = 0;
  /// Shifted to begin at 0.
  OpSource source;
};

/// Makes lasting copies, and shares one if an equal one was asked for not long ago.
class OpLayoutPool {
 public:
  const OpLayout& share(Arena& arena, const OpLayout& layout);
  std::span<const AttributeSource> share(Arena& arena, std::span<const AttributeSource> entries);

 private:
  // By hash. A newcomer takes the place of what is there.
  std::array<const OpLayout*, 2048> recent_{};
  std::array<std::span<const AttributeSource>, 512> recentEntries_{};
};

}  // namespace irpad
