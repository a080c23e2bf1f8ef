#pragma once

#include "ops/verifier.h"

namespace irpad {

/// Checks a known op against the table of its definition: its operands, results, attributes, regions, successors and
/// parent. True if it has all that the table lists, with nothing poisoned, so that its hook may be called.
bool checkAgainstDefinition(OpVerifier& verifier, const Operation& op);

}  // namespace irpad
