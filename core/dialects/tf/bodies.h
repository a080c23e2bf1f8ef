#pragma once

#include "ops/op_definition.h"

namespace irpad::tf {

/// Gives an op of `tf`, `tfg` or `tf_device` its `controlFlow`, if its name is that of a call, a branch or a loop.
void addBodies(OpDefinition& op);

/// The `execute` of an op that only groups others, as an island does. Its control results are tokens.
void runBodyInOrder(Activation& run);

}  // namespace irpad::tf
