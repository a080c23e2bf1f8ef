#pragma once

// What the greedy driver does besides its patterns, whatever the dialect.

#include "ops/rewriting/rewriter.h"

namespace irpad {

extern const RewritePattern kEraseUnused;

/// Moves each constant to the top of its function, or merges it with the same one that is there.
void gatherConstants(Operation& root, Rewriter& rewriter);

/// True if there were any.
bool eraseUnreachableBlocks(Region& region, Rewriter& rewriter);

/// Erases the blocks in `root` that cannot be reached. True if it has changed anything.
bool simplifyRegions(Operation& root, Rewriter& rewriter);

}  // namespace irpad
