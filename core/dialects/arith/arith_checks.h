#pragma once

#include "ops/verifier.h"

namespace irpad::arith {

/// True for two scalars, or for two containers of one kind that may have the same shape at run time.
bool lineUp(Type a, Type b);
/// `i1`, or a vector or tensor of it with the shape of `type`.
Type boolsShapedLike(Type type);

// The `verify` hooks.

void verifyConstant(OpVerifier& verifier, const Operation& op);
void verifySelect(OpVerifier& verifier, const Operation& op);
void verifyExtendedAddition(OpVerifier& verifier, const Operation& op);
/// What holds of every cast: only the element type changes.
void verifyCastShape(OpVerifier& verifier, const Operation& op);
void verifyWideningCast(OpVerifier& verifier, const Operation& op);
void verifyNarrowingCast(OpVerifier& verifier, const Operation& op);
void verifyBitcast(OpVerifier& verifier, const Operation& op);
void verifyIndexCast(OpVerifier& verifier, const Operation& op);

}  // namespace irpad::arith
