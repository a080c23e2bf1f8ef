#include "ops/interfaces/dataflow.h"

#include <algorithm>

#include "source/source_map.h"

namespace irpad {
namespace {

/// Null unless the op has one region of one block.
const Block* onlyBlock(const Operation& op) {
  return op.regions().size() == 1 && op.region(0).hasOneBlock() ? op.region(0).front() : nullptr;
}

}  // namespace

const Operation* wrappedOp(const Operation& wrapper) {
  if (!wrapper.hasTrait(Trait::Wrapper) || !onlyBlock(wrapper)) return nullptr;
  const Block& body = *onlyBlock(wrapper);
  const Operation* op = body.front();
  if (!op || op->next() != body.back() || !wrapper.allAttributes().empty()) return nullptr;
  const auto yielded = body.back()->operands();
  const bool yieldsItsResults =
      std::equal(yielded.begin(), yielded.end(), op->results().begin(), op->results().end(),
                 [](const OpOperand& operand, const Value& result) { return &operand.get() == &result; });
  return yieldsItsResults ? op : nullptr;
}

bool isShell(const Operation& op) {
  if (!op.hasTrait(Trait::Terminator)) return wrappedOp(op) != nullptr;
  return (sourceOf(op).range.empty() && op.operands().empty()) || (op.parentOp() && wrappedOp(*op.parentOp()));
}

const Operation* yieldOf(const Operation& op) {
  const Block* body = onlyBlock(op);
  return body && !body->empty() && body->back()->hasTrait(Trait::YieldsResults) ? body->back() : nullptr;
}

// Each step leads inwards, so the limit on nesting bounds the recursion, even where the graph has cycles.
const Value& originOf(const Value& value) {
  const Operation* op = value.definingOp();
  const Operation* yield = op ? yieldOf(*op) : nullptr;
  if (!yield || isControl(value)) return value;
  const size_t dataResults = op->results().size() - (isControl(op->results().back()) ? 1 : 0);
  if (dataResults > yield->operands().size()) return value;
  const Value& yielded = yield->operand(value.index());
  return yielded.parentBlock() == yield->block() ? originOf(yielded) : value;
}

const Operation* producerOf(const Value& value) {
  const Operation* op = originOf(value).definingOp();
  const Operation* wrapped = op ? wrappedOp(*op) : nullptr;
  return wrapped ? wrapped : op;
}

bool isControl(const Value& value) { return value.type() && value.type().isIn(kControlType); }

}  // namespace irpad
