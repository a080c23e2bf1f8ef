#pragma once

#include "formats/mlir/source_index.h"
#include "ir/operation.h"
#include "support/diagnostics.h"

namespace irpad {

struct ReadOptions {
  /// Accept only what today's MLIR and TensorFlow accept, with no loose reading and no old spellings, and report
  /// on the lines where they do, even if a narrower place is on another.
  bool strict = false;
  /// The text was printed from a larger program. Unless it is a module, the symbols that it refers to may be elsewhere.
  bool isPartial = false;
};

/// Reads MLIR text, and never gives up: the result is a module with all that could be made out.
Operation& readModule(Context& context, const SourceText& source, Diagnostics& diagnostics, ReadOptions options = {},
                      SourceIndex* index = nullptr);

// All of `source` as one type or attribute. Null or poisoned after an error.
Type readType(Context& context, const SourceText& source, Diagnostics& diagnostics, SourceIndex* index = nullptr);
Attribute readAttribute(Context& context, const SourceText& source, Diagnostics& diagnostics,
                        SourceIndex* index = nullptr);

}  // namespace irpad
