#include "ops/rewriting/effects.h"
#include "ops/rewriting/tidying.h"
#include "passes/general_passes.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

/// An op is dead until it is shown to be needed, so ops that only use each other go too.
HashSet<const Operation*> findNeededOps(const Operation& root) {
  // The set keeps its order, so it is its own work list.
  HashSet<const Operation*> needed{&root};
  for (size_t next = 0; next < needed.size(); ++next) {
    const Operation& op = *needed.values()[next];
    forEachChildOp(op, [&](const Operation& child) {
      if (!mayGoIfUnused(child)) needed.insert(&child);
    });
    if (&op == &root) continue;
    for (const OpOperand& operand : op.operands()) {
      if (const Operation* definition = operand.get().definingOp()) needed.insert(definition);
    }
  }
  return needed;
}

void eraseDeadCode(Operation& root, const PassRun& run) {
  root.walk([&](const Operation& op) {
    for (Region* region : op.regions()) eraseUnreachableBlocks(*region, run.rewriter);
  });

  const HashSet<const Operation*> needed = findNeededOps(root);
  std::vector<Operation*> dead;
  for (const Operation* op : needed) {
    forEachChildOp(*op, [&](Operation& child) {
      if (!needed.contains(&child)) dead.push_back(&child);
    });
  }
  for (Operation* op : dead) op->dropUses();
  for (Operation* op : dead) {
    run.rewriter.begin(kEraseUnused, *op);
    run.rewriter.erase(*op);
  }
}

}  // namespace

constinit const Pass kDcePass{
    "dce",
    "Removes the ops that nothing with an effect depends on, and blocks that cannot be reached.",
    {},
    eraseDeadCode};

}  // namespace irpad
