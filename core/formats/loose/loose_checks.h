#pragma once

// What is almost surely wrong with an op that has no definition. These are warnings, since they rest on what ops
// usually mean. They wait for the end of the file, when every value is defined.

#include "formats/loose/loose_types.h"
#include "formats/mlir/scopes.h"

namespace irpad {

/// Holds the `(…) -> …` of loose ops against their operands.
class SignatureChecks {
 public:
  void add(const Operation& op, const LooseSignature& signature);
  void report(Parser& parser, const Scopes& scopes) const;

 private:
  /// Those that did not fit when they were read.
  std::vector<std::pair<const Operation*, LooseSignature>> doubtful_;
};

/// Warns of uses before the definition in what is plainly a function or a loop. The verifier lets them pass, as the
/// region of an unknown op might be a graph.
void warnOfEarlyUses(Parser& parser, std::span<const Value* const> lateValues);

}  // namespace irpad
