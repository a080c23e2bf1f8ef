#pragma once

#include "ops/op_definition.h"

namespace irpad::tensor {

void runEmpty(Activation& run);
void runFromElements(Activation& run);
void runSplat(Activation& run);
void runGenerate(Activation& run);
void runExtract(Activation& run);
void runInsert(Activation& run);
void runPad(Activation& run);
void runBitcast(Activation& run);
void concatenate(const Operation& op, Computation& computation);

}  // namespace irpad::tensor
