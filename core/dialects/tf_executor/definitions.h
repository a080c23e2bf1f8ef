#pragma once

#include "ops/verifier.h"

namespace irpad::tf_executor {

inline constexpr std::string_view kGraph = "tf_executor.graph";

using AddOp = FunctionRef<void(OpDefinition)>;

/// `graph`, `island` and their terminators.
void defineStructure(AddOp addOp);
/// The nodes that steer values through branches and loops: `Switch`, `Merge`, `Enter`, …
void defineDataflow(AddOp addOp);

extern const Constraint kControl;
extern const Constraint kToken;

/// The operands before the first control operand.
std::span<OpOperand> dataOperands(const Operation& op);
/// False, after an error, if a data operand follows a control operand.
bool verifyControlsLast(OpVerifier& verifier, const Operation& op);

}  // namespace irpad::tf_executor
