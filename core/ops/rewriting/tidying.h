#pragma once

// What the greedy driver does besides its patterns, whatever the dialect.

#include "ops/rewriting/rewriter.h"

namespace irpad {

extern const RewritePattern kEraseUnused;

/// Moves each constant to the top of its function, or merges it with the same one that is there.
void gatherConstants(Operation& root, Rewriter& rewriter);

/// True if there were any.
bool eraseUnreachableBlocks(Operation& root, Rewriter& rewriter);

/// Erases the ops that nothing with an effect depends on, even if they use each other. The same can be done for the
/// arguments of blocks that are branched to. True if there were any.
bool eraseUnneeded(Operation& root, Rewriter& rewriter, bool dropsArguments);

}  // namespace irpad
