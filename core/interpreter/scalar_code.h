#pragma once

// A region that only computes single numbers from single numbers, as a list of ops on registers. It has no effect, so
// a turn of a loop that it declines can simply be made again in the usual way.

#include "ir/operation.h"
#include "semantics/kernels/scalar_op.h"

namespace irpad {

class Activation;
class Plans;

class ScalarCode {
 public:
  /// Null if the region does anything else.
  static std::unique_ptr<ScalarCode> of(const Region& region, Plans& plans);

  /// How many steps one run of the region counts as.
  int64_t steps() const { return steps_; }
  /// Fetches the values that the region uses from outside. False if one of them has a hole.
  bool capture(const Activation& run);
  /// False if it declines. `outputs` is then as it was, and it may be the same list as `inputs`.
  bool run(std::span<const Register> inputs, std::span<Register> outputs);
  size_t outputCount() const { return outputs_.size(); }

 private:
  struct Instruction {
    ScalarOp op;
    uint32_t operands[Batch::kMostOperands];
    uint32_t result;
  };

  /// The first are for the region's arguments.
  std::vector<Register> registers_;
  std::vector<std::pair<const Value*, uint32_t>> captured_;
  std::vector<Instruction> instructions_;
  std::vector<uint32_t> outputs_;
  int64_t steps_ = 0;
};

}  // namespace irpad
