#pragma once

// What ops compute. An op translates its attributes into the arguments of one of these.

#include <algorithm>

#include "semantics/lane.h"
#include "semantics/tensor.h"

namespace irpad {

/// One op's work. A kernel that sets none of the three outcomes knows too little of the operands.
struct Computation {
  /// Nothing for one that is not known, as when constants are folded.
  std::vector<std::optional<Tensor>> operands;
  std::vector<Type> resultTypes;

  std::vector<Tensor> results = {};
  /// The operand that its only result is the same as.
  std::optional<size_t> sameAs = {};
  /// Why it has no result although its operands are known. It follows the op's name: "divides by zero".
  std::string obstacle = {};

  bool knowsAllOperands() const {
    return std::all_of(operands.begin(), operands.end(), [](const auto& operand) { return operand.has_value(); });
  }
};

namespace kernels {

/// Applies `kernel` to the elements at each position. An operand of one element serves every position.
void map(Computation& computation, LaneKernel& kernel, Arithmetic arithmetic = {});
/// Operand 1 where operand 0 is true, and operand 2 elsewhere.
void select(Computation& computation);

}  // namespace kernels
}  // namespace irpad
