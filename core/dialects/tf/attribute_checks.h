#pragma once

#include "ops/op_definition.h"
#include "ops/verifier.h"

namespace irpad::tf {

/// Gives `op` the check that holds its attributes against its other parts, as an axis against a rank. Most kinds of op
/// have none. It only warns, on an op with `Trait::Advisory`.
void addAttributeChecks(OpDefinition& op);

}  // namespace irpad::tf
