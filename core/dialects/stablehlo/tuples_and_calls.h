#pragma once

// The `execute` hooks of the ops whose values need not be tensors. They serve HLO too.

#include "ops/interfaces/execution.h"

namespace irpad::stablehlo {

void makeTuple(Activation& run);
void takeFromTuple(Activation& run);
void makeToken(Activation& run);
/// Of a custom call. Only the targets that mark a tensor, or stand for an op, can be run.
void callTarget(Activation& run);

}  // namespace irpad::stablehlo
