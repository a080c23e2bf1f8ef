#pragma once

#include "ops/rewriting/patterns.h"

namespace irpad::arith {

/// For every op of the dialect: each pattern knows those that it is for.
Patterns simplifications();

// arith_laws.cpp
extern const RewritePattern kDropIdentity, kAbsorb, kSameOperands, kUndo, kMergeConstants, kAddNegative, kCancelSigns;

}  // namespace irpad::arith
