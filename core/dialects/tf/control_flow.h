#pragma once

#include "ops/op_definition.h"

namespace irpad::tf {

/// If `op` calls functions or has regions, gives it what the table cannot say of them.
void addControlFlow(OpDefinition& op);

}  // namespace irpad::tf
