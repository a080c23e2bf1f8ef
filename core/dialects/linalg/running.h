#pragma once

#include "ops/interfaces/execution.h"

namespace irpad::linalg {

/// Runs any structured op, on tensors or on buffers, and gives the bits that its plain nest of loops would give.
void runStructured(Activation& run);
void runSoftmax(Activation& run);
void giveLoopIndex(const Operation& op, Computation& computation);

}  // namespace irpad::linalg
