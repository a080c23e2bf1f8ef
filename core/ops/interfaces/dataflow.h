#pragma once

// Seeing through ops that only enclose others.

#include "ir/operation.h"

namespace irpad {

/// The op that `wrapper` is no more than a shell around. Null if there is none.
const Operation* wrappedOp(const Operation& wrapper);
/// True for what nobody would count as an op: a wrapper, its terminator, and a terminator that the text only implies.
bool isShell(const Operation& op);
/// Null unless the op's results are the operands of one terminator.
const Operation* yieldOf(const Operation& op);
/// The value inside that an enclosing op hands out as `value`, else `value` itself.
const Value& originOf(const Value& value);
/// The op that computes `value`, within whatever encloses it. Null for an argument.
const Operation* producerOf(const Value& value);

bool isControl(const Value& value);

}  // namespace irpad
