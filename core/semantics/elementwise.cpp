#include "semantics/factor_lists.h"

namespace irpad::families {

void elementwise(DimensionRule& rule, Operands operands) {
  const std::optional<int64_t> rank = needOneRank(rule, operands);
  if (!rank) return;
  for (size_t result = 0; result < rule.resultCount(); ++result) rule.giveRank(result);
  for (int64_t dimension = 0; dimension < *rank; ++dimension) {
    const Factor factor = sharedFactor(rule, operands, dimension);
    for (size_t result = 0; result < rule.resultCount(); ++result) rule.give(factor, result);
  }
}

void broadcasting(DimensionRule& rule, Operands operands) {
  rule.note(RuleKind::Broadcast);
  const size_t end = endOf(rule, operands);
  int64_t rank = 0;
  bool areAllRanked = true;
  for (size_t i = operands.begin; i < end; ++i) {
    rank = std::max(rank, rule.operand(i).rank());
    areAllRanked &= rule.operand(i).hasRank();
  }
  // Those that have a rank can clash even so.
  const size_t results = areAllRanked ? rule.resultCount() : 0;
  for (size_t result = 0; result < results; ++result) rule.giveRank(result);
  for (int64_t fromEnd = rank; fromEnd > 0; --fromEnd) {
    const Factor factor = rule.newFactor(FactorRole::Parallel, 1);
    for (size_t i = operands.begin; i < end; ++i) {
      if (rule.operand(i).rank() >= fromEnd) rule.joinOrStretch(factor, i, rule.operand(i).rank() - fromEnd);
    }
    for (size_t result = 0; result < results; ++result) rule.give(factor, result);
  }
}

void broadcastTo(DimensionRule& rule, const RuleArgument& shape) {
  rule.note(RuleKind::Broadcast);
  const int64_t added = shape.size() - rule.operand(0).rank();
  if (!rule.needAtLeast(shape, 0)) return;
  if (added < 0) {
    rule.fail(ShapeFaults::Rank, {0}, shape.place) << "cannot stretch " << rule.nameOf({0}) << " of shape "
                                                   << rule.operand(0) << " to " << counted(shape.size(), "dimension");
    return;
  }
  rule.giveRank();
  for (int64_t i = 0; i < shape.size(); ++i) {
    const Factor factor = rule.newFactor(FactorRole::Parallel, shape[i] < 0 ? kDynamic : shape[i]);
    if (i >= added)
      rule.size(0, i - added) == 1 ? rule.noteStretch(factor, 0, i - added) : rule.join(factor, 0, i - added);
    rule.give(factor);
  }
}

void alongChannels(DimensionRule& rule, int64_t axis) {
  rule.note(RuleKind::Broadcast);
  if (!rule.needRank(1, 1) || !rule.needRankAtLeast(0, axis < 0 ? -axis : axis + 1)) return;
  const int64_t rank = rule.operand(0).rank();
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    const Factor factor = rule.factorOf(0, dimension);
    if (dimension == axis || dimension == axis + rank) rule.join(factor, 1, 0);
    rule.give(factor);
  }
}

void along(DimensionRule& rule, const RuleArgument& axes) {
  if (axes.isKnown()) rule.note(RuleKind::Along);
  const PartialShape shape = rule.operand(0);
  if (!shape.hasRank()) return;
  const AxisSet set = needAxes(rule, axes, shape.rank()).value_or(~AxisSet());
  rule.giveRank();
  for (int64_t dimension = 0; dimension < shape.rank(); ++dimension) {
    rule.give(rule.factorOf(0, dimension, set[dimension] ? FactorRole::Whole : FactorRole::Parallel));
  }
}

void generate(DimensionRule& rule, const RuleArgument& shape, size_t result) {
  if (!rule.needAtLeast(shape, 0)) return;
  rule.giveRank(result);
  for (const int64_t size : shape.values) rule.giveNew(size < 0 ? kDynamic : size, result);
}

}  // namespace irpad::families
