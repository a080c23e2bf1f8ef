#pragma once

// The simplifications that are the same for tensors and memrefs.

#include "ops/rewriting/patterns.h"

namespace irpad::shaped {

/// What `value` is a cast of, if that has a rank. Else null.
Value* uncast(const Value& value);
/// True if `from` says all that `to` does about the sizes and the layout.
bool knowsAtLeast(Type from, Type to);

// For the ops of both dialects.
extern const RewritePattern kKnownSize, kKnownRank, kSameType, kSkipCast, kUndoReshape, kMergeReshapes, kConstantSizes,
    kConstantBox, kWholeSlice;

}  // namespace irpad::shaped
