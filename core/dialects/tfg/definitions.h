#pragma once

// The ops that tfg defines itself, as opposed to those of TensorFlow's registry, and what their definitions share.

#include "dialects/tf_type/constraints.h"
#include "ops/verifier.h"

namespace irpad::tfg {

inline constexpr std::string_view kFunc = "tfg.func";

using AddOp = FunctionRef<void(OpDefinition)>;

/// `graph`, `func`, `return` and `get_result`.
void defineContainers(AddOp addOp);
/// `If`, `Case`, `While` and `For`, which name functions.
void defineFunctionalControlFlow(AddOp addOp);
/// The same with regions, and their terminators.
void defineRegionControlFlow(AddOp addOp);

using tf_type::kControl;
/// `!tf_type.tensor` stands for any tensor, so it needs no words of its own.
inline constexpr Constraint kAnyOpaqueTensor{.test = constraints::is<tf_type::OpaqueTensorType>};
template <const Constraint& Tensor>
inline constexpr Constraint orOpaque = constraints::anyOf<Tensor, kAnyOpaqueTensor>;

/// Checks that each node directly inside `op` has its control operands and results last.
void verifyNodeOrder(OpVerifier& verifier, const Operation& op);

/// The `tfg.func` that `name` stands for. Null if there is none, or if it is not well formed.
const Operation* findFunction(OpVerifier& verifier, const Operation& user, SymbolRefAttr name);
/// The inputs of a well-formed `tfg.func`, without their control twins.
std::vector<Type> dataInputs(const Operation& function);
bool isGeneric(const Operation& function);

/// Warns if a node that calls `name` does not fit that function.
void checkCall(OpVerifier& verifier, const Operation& op, SymbolRefAttr name);

}  // namespace irpad::tfg
