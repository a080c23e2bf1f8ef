#pragma once

#include "ops/op_definition.h"

namespace irpad::hlo {

/// Gives the instruction its way to run, which for most is that of the same op in StableHLO.
void addKernel(OpDefinition& instruction);

}  // namespace irpad::hlo
