#pragma once

#include "builtin/shaped_types.h"
#include "ir/operation.h"
#include "ops/op_definition.h"

namespace irpad {

/// True for an elementwise op that may also be written on plain scalars, as those of arith and math may. MLIR's passes
/// fold, move and map only these. StableHLO's elementwise ops need tensors.
inline bool isScalarArithmetic(const Operation& op) {
  if (!op.hasTrait(Trait::Elementwise)) return false;
  if (op.operands().empty()) return true;
  const Constraint* constraint = op.definition()->operands.front().constraint;
  return constraint && constraint->accepts(elementTypeOrSelf(op.operand(0).type()));
}

}  // namespace irpad
