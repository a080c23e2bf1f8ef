#pragma once

// The drivers, which show ops to patterns. Of a list of patterns, the first that rewrites an op wins.

#include "ops/rewriting/rewriter.h"

namespace irpad {

using Patterns = std::span<const RewritePattern* const>;

enum class WalkOrder : uint8_t {
  /// As the text reads.
  OuterFirst,
  /// An op comes after those in its regions.
  InnerFirst,
  /// An op comes before those in its regions, but the last of a block is first. This is for patterns that split the
  /// block at the op: each op then moves only once.
  LastFirst,
};

/// The ops inside `root`, at any depth.
std::vector<Operation*> opsInside(const Operation& root, WalkOrder order);

/// True if one of the patterns has rewritten `op`.
bool applyFirst(Operation& op, Patterns patterns, Rewriter& rewriter);

/// Shows the patterns each op that is inside `root` now, unless it has been erased by then. Nothing else is changed.
void applyOnce(Operation& root, Patterns patterns, Rewriter& rewriter, WalkOrder order = WalkOrder::OuterFirst);

struct GreedyOptions {
  /// As MLIR's driver does: it also folds ops, erases dead ones and blocks that cannot be reached, and gathers the
  /// constants of a function at its top, one of each.
  bool tidies = true;
  /// Every op is also shown the `simplifications` of its definition.
  bool simplifies = false;
  /// Whether the first op is looked at first, or the last.
  bool isTopDown = false;
};

/// Shows the patterns each op inside `root`, those that they make too, and again when something near it has changed,
/// until none has anything left to do. So each rewrite must be a step towards an end.
void applyGreedily(Operation& root, Patterns patterns, Rewriter& rewriter, GreedyOptions options = {});

}  // namespace irpad
