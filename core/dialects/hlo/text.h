#pragma once

#include "formats/syntax.h"

namespace irpad::hlo {

/// The bits of `OpSource::spelling`.
enum Spelling : uint8_t {
  /// An instruction or a computation that is written inside another instruction.
  kNested = 1 << 0,
  /// The computation around an excerpt, which the text only implies.
  kImplied = 1 << 1,
};

/// Never gives up. A text with several modules gives a module of those.
Operation& readModules(Context& context, const SourceText& source, Diagnostics& diagnostics, ReadOptions options,
                       SourceIndex* index);

std::string printModules(const Operation& module, const SourceText& source);

}  // namespace irpad::hlo
