#pragma once

#include "ops/interfaces/execution.h"

namespace irpad::sdy {

/// Gives each device its part of the operands, runs the body on them all, and puts their results together.
void runManualComputation(Activation& run);

}  // namespace irpad::sdy
