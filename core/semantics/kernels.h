#pragma once

// What ops compute. An op translates its attributes into the arguments of one of these.

#include <algorithm>

#include "semantics/lane.h"
#include "semantics/tensor.h"

namespace irpad {

/// The body of a reduction, a sort or the like, which is written for single elements.
class ElementBody {
 public:
  /// Applies it at many places at once. Each argument is a vector with an element for each of the `lanes`, or is one
  /// element that serves them all, and each result is such a vector. Nothing if the run has failed, and then the kernel
  /// should return. `position` is for the ops in the body: see `Computation::position`.
  virtual std::optional<std::vector<Tensor>> apply(int64_t lanes, std::span<const Tensor> arguments,
                                                   std::span<const Tensor> position = {}) = 0;

 protected:
  ~ElementBody() = default;
};

/// One op's work. A kernel that sets none of the three outcomes knows too little of the operands.
struct Computation {
  /// Nothing for one that is not known, as when constants are folded.
  std::vector<std::optional<Tensor>> operands;
  /// As they are written. The shapes of the results must come from the operands, where those tell.
  std::vector<Type> resultTypes;
  /// Its regions, or the functions that it applies. None when constants are folded.
  std::span<ElementBody* const> bodies = {};
  /// Inside an `ElementBody` that is applied over a nest of loops: the index of each loop.
  std::span<const Tensor> position = {};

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
