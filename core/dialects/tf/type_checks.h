#pragma once

// What TensorFlow's MLIR asks of the types and numbers of an op's values, beyond each one's own constraint.

#include "ops/op_definition.h"

namespace irpad::tf {

/// Gives `op` the check that is particular to it, if there is one.
void addTypeChecks(OpDefinition& op);

/// For an op with the flag E in the table.
void verifySameElementType(OpVerifier& verifier, const Operation& op);

}  // namespace irpad::tf
