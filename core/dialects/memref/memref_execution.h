#pragma once

#include "ops/op_definition.h"

namespace irpad::memref {

void runAlloc(Activation& run);
void runAlloca(Activation& run);
void runRealloc(Activation& run);
void runDealloc(Activation& run);
void runGetGlobal(Activation& run);

void runLoad(Activation& run);
void runStore(Activation& run);
void runAtomicUpdate(Activation& run);
void runCopy(Activation& run);

void runReinterpretCast(Activation& run);
void runTranspose(Activation& run);
void runView(Activation& run);
void runMetadata(Activation& run);

}  // namespace irpad::memref
