#pragma once

#include "ops/interfaces/collective.h"
#include "ops/verifier.h"

namespace irpad::hlo {

/// The start of an asynchronous one counts as the whole.
CollectiveOp describeCollective(const Operation& op);

namespace checks {
void collective(OpVerifier& verifier, const Operation& op);
}

}  // namespace irpad::hlo
