#pragma once

// Joins an op's `dimensions` to a kernel of semantics/kernels/ruled_op.h:
//
//     .dimensions = [](OpRule& rule) { families::transpose(rule, *rule.argument("permutation")); },
//     .kernel = byRule<kernels::align>,

#include "ops/shapes/op_rule.h"
#include "semantics/kernels/ruled_op.h"

namespace irpad {

/// For a kernel that needs more than the rule says.
struct RuledOpWithAttributes : RuledOp {
  const OpRule& attributes;
};
using Ruled = const RuledOpWithAttributes&;

/// True if all its operands are known, and they and its results hold plain numbers. A quantized constant does not,
/// although it is written as integers.
bool worksOnKnownNumbers(const Operation& op, const Computation& computation);

/// Works out the op's rule for the operands that it is given. A fault against it is an obstacle.
void computeByRule(const Operation& op, Computation& computation, FunctionRef<void(Ruled)> kernel);

template <auto Kernel>
void byRule(const Operation& op, Computation& computation) {
  computeByRule(op, computation, Kernel);
}

}  // namespace irpad
