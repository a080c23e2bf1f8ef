#pragma once

// The checks that function-like ops of any dialect share, and those of the ops that return from them and name them.

#include "ops/function.h"
#include "ops/verifier.h"

namespace irpad {

/// The `verify` hook of an op with `Trait::Function`: its attribute lists and its entry block fit its type.
void verifyFunction(OpVerifier& verifier, const Operation& function);
/// Only the first half, for a function whose entry block has further arguments.
void verifyFunctionAttributes(OpVerifier& verifier, const Operation& function);

/// The `verify` hook of an op whose operands are the results of the function around it.
void verifyReturn(OpVerifier& verifier, const Operation& op);

/// The op called `kind` that the attribute `key` of `user` names. It has a function type. Null after an error, or if
/// the answer cannot be known.
const Operation* resolveFunction(OpVerifier& verifier, const Operation& user, std::string_view key,
                                 std::string_view kind);
/// The same for one of several references that the attribute holds.
const Operation* resolveFunction(OpVerifier& verifier, const Operation& user, std::string_view key,
                                 std::string_view kind, SymbolRefAttr reference);

/// Where a note on a function's signature goes.
SourceRange signatureRange(const Operation& function);

}  // namespace irpad
