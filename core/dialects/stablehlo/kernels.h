#pragma once

#include "ops/op_definition.h"

namespace irpad::stablehlo {

/// Gives the op the way to run that its name has, if there is one. StableHLO, CHLO, MHLO and HLO share these.
void addKernel(OpDefinition& op);

}  // namespace irpad::stablehlo
