#include "ops/rewriting/patterns.h"

#include <algorithm>

#include "ops/elementwise.h"
#include "ops/op_definition.h"
#include "ops/rewriting/folding.h"
#include "ops/rewriting/tidying.h"

namespace irpad {
namespace {

void listOpsInside(const Operation& root, WalkOrder order, std::vector<Operation*>& ops) {
  const bool isBackward = order == WalkOrder::LastFirst;
  for (const Region* region : root.regions()) {
    for (const Block& block : region->blocks()) {
      for (Operation* op = isBackward ? block.back() : block.front(); op;
           op = isBackward ? op->previous() : op->next()) {
        if (order != WalkOrder::InnerFirst) ops.push_back(op);
        listOpsInside(*op, order, ops);
        if (order == WalkOrder::InnerFirst) ops.push_back(op);
      }
    }
  }
}

bool applyPattern(Operation& op, const RewritePattern& pattern, Rewriter& rewriter) {
  if (!op.isWellFormed() || (!pattern.op.empty() && pattern.op != op.name())) return false;
  rewriter.begin(pattern, op);
  return pattern.rewrite ? pattern.rewrite(op, rewriter) : applyPrediction(op, pattern, rewriter);
}

bool applySimplifications(Operation& op, bool folds, Rewriter& rewriter) {
  if (!op.definition()) return false;
  const Patterns own = op.definition()->simplifications;
  return std::any_of(own.begin(), own.end(), [&](const RewritePattern* pattern) {
    return pattern->isFold == folds && applyPattern(op, *pattern, rewriter);
  });
}

bool tidyOp(Operation& op, Rewriter& rewriter) {
  return applyPattern(op, kEraseUnused, rewriter) ||
         (isScalarArithmetic(op) && applyPattern(op, kFoldConstants, rewriter)) ||
         applySimplifications(op, /*folds=*/true, rewriter) ||
         (isScalarArithmetic(op) && applyPattern(op, kConstantToTheRight, rewriter));
}

bool hasBranches(const Operation& root) {
  bool found = false;
  root.walk([&](const Operation& op) { found |= !op.successors().empty(); });
  return found;
}

/// True if it has changed anything.
bool runGreedyRound(Operation& root, Patterns patterns, Rewriter& rewriter, GreedyOptions options) {
  if (options.tidies) {
    eraseUnreachableBlocks(root, rewriter);
    gatherConstants(root, rewriter);
  }
  std::vector<Operation*> ops = opsInside(root, options.isTopDown ? WalkOrder::OuterFirst : WalkOrder::InnerFirst);
  if (options.isTopDown) std::reverse(ops.begin(), ops.end());

  std::vector<Operation*> worklist;
  rewriter.watch(&worklist);
  for (Operation* op : ops) rewriter.enqueue(*op);
  bool hasChanged = false;
  while (Operation* op = rewriter.dequeue()) {
    if (op == &root) continue;
    hasChanged |= (options.tidies && tidyOp(*op, rewriter)) || applyFirst(*op, patterns, rewriter) ||
                  (options.simplifies && applySimplifications(*op, /*folds=*/false, rewriter));
  }
  rewriter.watch(nullptr);
  if (!options.tidies) return hasChanged;
  hasChanged |= eraseUnreachableBlocks(root, rewriter);
  // Without branches, values cannot go round in a circle, and the work list has found all that is dead.
  return (hasBranches(root) && eraseUnneeded(root, rewriter, /*dropsArguments=*/true)) || hasChanged;
}

}  // namespace

std::vector<Operation*> opsInside(const Operation& root, WalkOrder order) {
  std::vector<Operation*> ops;
  listOpsInside(root, order, ops);
  return ops;
}

bool applyFirst(Operation& op, Patterns patterns, Rewriter& rewriter) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](const RewritePattern* pattern) { return applyPattern(op, *pattern, rewriter); });
}

void applyOnce(Operation& root, Patterns patterns, Rewriter& rewriter, WalkOrder order) {
  for (Operation* op : opsInside(root, order)) {
    if (!rewriter.isErased(*op)) applyFirst(*op, patterns, rewriter);
  }
}

void applyGreedily(Operation& root, Patterns patterns, Rewriter& rewriter, GreedyOptions options) {
  // The work list misses what a change makes possible further away, so there are rounds. MLIR stops after as many.
  constexpr unsigned kMaxRounds = 10;
  for (unsigned round = 0; round < kMaxRounds; ++round) {
    if (!runGreedyRound(root, patterns, rewriter, options)) return;
  }
  if (options.tidies) gatherConstants(root, rewriter);
}

}  // namespace irpad
