#pragma once

// What IRDL's own ops must obey wherever they stand. The loader has further rules for a text that is put to use.

#include "ops/verifier.h"

namespace irpad::irdl {

void verifyDialect(OpVerifier& verifier, const Operation& op);
void verifyDefinition(OpVerifier& verifier, const Operation& op);
void verifyList(OpVerifier& verifier, const Operation& op);
void verifyBase(OpVerifier& verifier, const Operation& op);
void verifyParametric(OpVerifier& verifier, const Operation& op);
void verifyCombination(OpVerifier& verifier, const Operation& op);
void verifyRegionConstraint(OpVerifier& verifier, const Operation& op);

}  // namespace irpad::irdl
