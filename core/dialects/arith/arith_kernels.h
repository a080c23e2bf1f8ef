#pragma once

#include "ops/interfaces/execution.h"

namespace irpad::arith {

/// arith's integers have no sign, so each op says how it reads them.
enum class Reading : uint8_t { Signed, Unsigned };

/// What the op's flags, rounding mode and `exact` say.
Arithmetic arithmeticOf(const Operation& op, Reading reading);

/// The `kernel` of an op that does this to each element.
template <const ElementOp& Each, Reading As = Reading::Signed>
void each(const Operation& op, Computation& computation) {
  kernels::map(computation, Each, arithmeticOf(op, As));
}

void select(const Operation& op, Computation& computation);
/// One condition chooses a whole value, which may be a memref, or a tensor that is not all written yet.
void runSelect(Activation& run);
void scale(const Operation& op, Computation& computation);
void compareIntegers(const Operation& op, Computation& computation);
void compareFloats(const Operation& op, Computation& computation);

}  // namespace irpad::arith
