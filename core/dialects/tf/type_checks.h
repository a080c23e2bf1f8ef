#pragma once

// What TensorFlow's MLIR asks of the types and numbers of an op's values, beyond each one's own constraint.

#include "dialects/tf/op_table.h"

namespace irpad::tf {

/// Gives `op` the check that is particular to it, if there is one.
void addTypeChecks(TableDefinition& op);

/// For an op with `TableFlag::SameElementType`.
void verifySameElementType(OpVerifier& verifier, const Operation& op);

}  // namespace irpad::tf
