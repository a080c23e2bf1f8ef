#include "ir/rewriter.h"

#include "ir/origins.h"

namespace irpad {

void Rewriter::applyGreedily(Operation& root, Pattern pattern) {
  Rewriter rewriter;
  root.walk([&](Operation& op) {
    if (&op != &root) rewriter.enqueue(op);
  });
  while (!rewriter.pending_.empty()) {
    Operation& op = *rewriter.pending_.front();
    rewriter.pending_.pop_front();
    if (rewriter.stateOf(op) == State::Erased) continue;
    rewriter.stateOf(op) = State::Idle;
    pattern(op, rewriter);
  }
}

void Rewriter::replace(Value& value, Value& by) {
  if (Origins* origins = value.context().origins()) origins->derive(by, value);
  if (by.definingOp()) enqueue(*by.definingOp());
  for (const OpOperand& use : value.uses()) enqueue(use.owner());
  value.replaceAllUsesWith(by);
}

void Rewriter::replace(Operation& op, std::span<Value* const> by) {
  assert(by.size() == op.results().size());
  for (Value& result : op.results()) replace(result, *by[result.index()]);
  erase(op);
}

void Rewriter::erase(Operation& op) {
  op.walk([&](const Operation& gone) { stateOf(gone) = State::Erased; });
  op.erase();
}

Rewriter::State& Rewriter::stateOf(const Operation& op) {
  if (op.id() >= states_.size()) states_.resize(op.context().counts().operations);
  return states_[op.id()];
}

void Rewriter::enqueue(Operation& op) {
  if (stateOf(op) != State::Idle) return;
  stateOf(op) = State::Pending;
  pending_.push_back(&op);
}

}  // namespace irpad
