#include "ops/rewriting/history.h"

namespace irpad {

void RewriteHistory::begin(const RewritePattern& pattern, const Operation& subject) {
  pattern_ = &pattern;
  subject_ = &subject;
  ++rewrite_;
  firstNew_ = subject.context().counts().operations;
}

// So an op that two were fused into comes from both.
void RewriteHistory::tookOps(const Block& to, const Block& from) {
  const Operation* taker = to.parentOp();
  const Operation* giver = from.parentOp();
  if (taker && giver && taker->id() >= firstNew_ && taker->name() == giver->name()) made(*taker, *giver);
}

void RewriteHistory::copied(const Operation& copy, const Operation& original) {
  std::vector<const Operation*> originals;
  original.walk([&](const Operation& op) { originals.push_back(&op); });
  size_t next = 0;
  copy.walk([&](const Operation& op) {
    add(Change::Copied, *originals[next++], op);
    if (subject_ && subject_ != &original) made(op, *subject_);
  });
  if (original.block()) tookOps(*copy.block(), *original.block());
}

}  // namespace irpad
