#pragma once

#include "formats/mlir/op_parser.h"

namespace irpad::tf {

/// Some custom forms write only the number of their results, yet each result takes memory. False, after an error, if
/// `count` more would give the document more values than a text of its size could name.
inline bool mayImplyResults(OpParser& parser, const ParsedOp& state, uint64_t count) {
  constexpr uint64_t kAllowance = 1 << 18;
  const uint64_t limit = kAllowance + parser.text().size() / 4;
  return (count <= limit && parser.context().counts().values + count <= limit) ||
         parser.error("limit-expansion"_code, state.source.name)
             << "this op would have " << count << " results, but a text of this size may stand for " << limit
             << " values at most";
}

}  // namespace irpad::tf
