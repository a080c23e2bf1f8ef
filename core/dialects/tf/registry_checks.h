#pragma once

// TensorFlow's MLIR lets most ops through unchecked, and the graph then fails when it is loaded. These checks hold an
// op against the registry, and only warn.

#include "dialects/tf/op_table.h"
#include "ops/verifier.h"

namespace irpad::tf {

/// Whether the attributes that give the types and numbers of an op's values, such as `T` and `N`, are to be believed.
enum class DerivedAttributes : uint8_t { Ignored, Binding };

/// Checks the numbers and data types of an op's data operands and results. Its definition is from the registry, and may
/// have a group for control values at the end of each list.
void checkValuesAgainstRegistry(OpVerifier& verifier, const Operation& op, std::span<OpOperand> operands,
                                std::span<Value> results, DerivedAttributes derived);

/// Warns of a key that is nearly that of an optional attribute which the op lacks.
void checkForMisspeltAttributes(OpVerifier& verifier, const Operation& op);

}  // namespace irpad::tf
