#include "dialects/dtensor/sparse_values.h"

#include <algorithm>

#include "dialects/dtensor/ops.h"
#include "ir/constants.h"
#include "support/strings.h"

namespace irpad::dtensor {

bool passesSparsenessOn(const Operation& op) {
  return op.name().starts_with("tf.DTensor") && !op.operands().empty() && !op.results().empty();
}

DenseElementsAttr laidOutConstant(const Value& value) {
  const Operation* op = value.definingOp();
  const bool isLaidOut = op && op->name() == kLayoutOp && !op->operands().empty();
  return constantValue(isLaidOut ? op->operand(0) : value).dyn_cast_or_null<DenseElementsAttr>();
}

SparseValues::Chain SparseValues::chainOf(const Value& value) {
  const size_t knownBefore = chains_.size();
  Chain chain{&value};
  while (chain.start->definingOp() && passesSparsenessOn(*chain.start->definingOp())) {
    // An op of this very walk still has no start.
    const auto [entry, isNew] = chains_.try_emplace(chain.start->definingOp());
    chain = isNew ? Chain{&chain.start->definingOp()->operand(0)} : entry->second;
    if (!isNew) break;
  }
  for (size_t index = chains_.size(); index-- > knownBefore;) {
    auto& [op, known] = *(chains_.begin() + static_cast<ptrdiff_t>(index));
    if (op->name() != kLayoutOp) chain.changer = op;
    known = chain;
  }
  return chain;
}

Operation* SparseValues::origin(const Value& value) {
  const Value* start = chainOf(value).start;
  Operation* op = start ? start->definingOp() : nullptr;
  return op && op->name() == kSparseToDense ? op : nullptr;
}

bool SparseValues::hasSparseOperand(const Operation& op) {
  return std::any_of(op.operands().begin(), op.operands().end(), [&](OpOperand& use) { return isSparse(use.get()); });
}

bool SparseValues::hasOnlySparseOperands(const Operation& op) {
  return std::all_of(op.operands().begin(), op.operands().end(), [&](OpOperand& use) { return isSparse(use.get()); });
}

std::optional<SparseComponents> SparseValues::components(const Value& value) {
  Operation* op = origin(value);
  if (!op || op->operands().size() < 3) return std::nullopt;
  const SparseComponents parts{op, &op->operand(0), &op->operand(2), &op->operand(1)};
  if (parts.indices->isUndefined() || parts.values->isUndefined() || parts.denseShape->isUndefined())
    return std::nullopt;
  return parts;
}

std::string SparseValues::whyNoComponents(const Value& value) {
  if (isSparse(value)) return concat("is sparse, but its ", inQuotes(kSparseToDense), " lacks an operand");
  const Value* start = chainOf(value).start;
  if (!start) return "is dense: it comes from DTensor ops that only feed each other";
  std::string reason = start == &value ? "is dense: it " : "is dense: DTensor ops only pass on a value that ";
  if (const Operation* op = start->definingOp()) {
    return concat(reason, "comes from ", inQuotes(op->name()), ", not from ", inQuotes(kSparseToDense));
  }
  return reason + (start->isUndefined() ? "is not defined" : "is a block's argument");
}

}  // namespace irpad::dtensor
