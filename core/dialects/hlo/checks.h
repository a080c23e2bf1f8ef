#pragma once

// What XLA's verifier asks of an instruction, beyond its dimension rule.

#include "dialects/hlo/kinds.h"
#include "ops/interfaces/control_flow.h"
#include "ops/verifier.h"

namespace irpad::hlo {

namespace checks {

using Check = void(OpVerifier& verifier, const Operation& op);

/// What all instructions share: their elements and their sharding. Then it runs the checks of the opcode.
Check instruction;

Check tuple, tupleElement, sameShape, awaited, sliceStarts, updateStarts;
Check call, loop, conditional, map, reduce, scatter, sort;

/// The computation under `key` takes and gives scalars, whose elements are those of these arrays.
bool needScalarComputation(OpVerifier& verifier, const Operation& op, std::string_view key,
                           std::span<const Type> inputs, std::span<const Type> results);
/// `result` has an array for each of `count` operands.
bool needResultCount(OpVerifier& verifier, const Operation& op, Type result, size_t count);

/// The module's `entry_computation_layout` says what its entry computation does.
void entryLayout(OpVerifier& verifier, const Operation& module);

}  // namespace checks

ControlFlow flowOf(const Operation& op);
/// Null if the module has none.
const Operation* entryOf(const Operation& module);

}  // namespace irpad::hlo
