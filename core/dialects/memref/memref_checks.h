#pragma once

#include "builtin/shaped_types.h"
#include "ops/index_list.h"
#include "ops/op_definition.h"

namespace irpad::memref {

inline constexpr std::string_view kGlobal = "memref.global";

/// Whether `memref.cast` may turn the one into the other.
bool areCastCompatible(Type from, Type to);

void verifyAlloc(OpVerifier& verifier, const Operation& op);
void verifyAlloca(OpVerifier& verifier, const Operation& op);
void verifyRealloc(OpVerifier& verifier, const Operation& op);
void verifyGlobal(OpVerifier& verifier, const Operation& op);
void verifyGetGlobal(OpVerifier& verifier, const Operation& op);

void verifyLoad(OpVerifier& verifier, const Operation& op);
void verifyStore(OpVerifier& verifier, const Operation& op);
void verifyAtomicUpdate(OpVerifier& verifier, const Operation& op);
void verifyCopy(OpVerifier& verifier, const Operation& op);

void verifyCast(OpVerifier& verifier, const Operation& op);
void verifyMemorySpaceCast(OpVerifier& verifier, const Operation& op);
void verifyReinterpretCast(OpVerifier& verifier, const Operation& op);
void verifyTranspose(OpVerifier& verifier, const Operation& op);
void verifyView(OpVerifier& verifier, const Operation& op);
void verifyMetadata(OpVerifier& verifier, const Operation& op);

/// Dimension `d` of the result of `memref.transpose` is this dimension of its source. Empty if that makes no sense.
std::vector<int64_t> permutationOf(const Operation& op);
void transposeRule(OpRule& rule);

}  // namespace irpad::memref
