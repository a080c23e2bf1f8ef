#pragma once

// What an op became in the later steps of a pipeline, and what it came from in the earlier ones, by the rewriter's
// record. Step 0 is the input. An op goes by its number in a walk of its step, which printing and reading again keep.

#include "views/steps/pass_steps.h"

namespace irpad {

struct KindCount {
  std::string kind;
  uint32_t count = 0;
};

struct TrailStep {
  /// The numbers of the ops that it is here. None once it is gone, or before it was made.
  std::vector<uint32_t> ops;
  /// Of the same ops, in order of appearance.
  std::vector<KindCount> kinds;
  /// Those that this step's pass has applied to it.
  std::vector<RewriteRecord> rewrites;
};

/// One for the input and for each pass that has run. None if there is no such op.
std::vector<TrailStep> traceOp(Document& document, const std::string& pipeline, uint32_t step, uint32_t op);

/// Of the innermost op that is written around a UTF-16 offset. That of the module is 0.
uint32_t opNumberAt(Document& document, uint32_t offset);
/// The line of each of these ops, leaving out those that the text only implies.
std::vector<uint32_t> linesOfOps(Document& document, const std::vector<uint32_t>& numbers);

}  // namespace irpad
