#include "semantics/factor_lists.h"

namespace irpad::families {

std::optional<AxisSet> needAxes(DimensionRule& rule, const RuleArgument& axes, int64_t rank) {
  if (rank > kMaxRank) return std::nullopt;
  AxisSet set;
  for (const int64_t axis : axes.values) {
    const std::optional<int64_t> dimension = rule.needAxis(axis, rank, axes.place);
    if (!dimension) return std::nullopt;
    set.set(*dimension);
  }
  return set;
}

std::optional<int64_t> needOneAxis(DimensionRule& rule, const RuleArgument& axis, int64_t rank) {
  return rule.needLength(axis, 1, "the axis") ? rule.needAxis(axis[0], rank, axis.place) : std::nullopt;
}

std::optional<int64_t> needOneRank(DimensionRule& rule, Operands operands) {
  const size_t end = endOf(rule, operands);
  size_t first = operands.begin;
  while (first < end && !rule.operand(first).hasRank()) ++first;
  if (first >= end) return std::nullopt;
  const int64_t rank = rule.operand(first).rank();
  for (size_t i = operands.begin; i < end; ++i) {
    if (rule.operand(i).hasRank() && rule.operand(i).rank() != rank) {
      return rule.fail(ShapeFaults::Rank, {i}, {first})
             << "needs " << rule.nameOf({first}) << " and " << rule.nameOf({i})
             << " to have as many dimensions as each other, but their shapes are " << rule.operand(first) << " and "
             << rule.operand(i);
    }
    if (!rule.needRank(i, rank)) return std::nullopt;
  }
  return rank;
}

Factor sharedFactor(DimensionRule& rule, Operands operands, int64_t dimension) {
  const Factor factor = rule.newFactor(FactorRole::Parallel);
  for (size_t i = operands.begin; i < endOf(rule, operands); ++i) rule.join(factor, i, dimension);
  return factor;
}

void giveUnknownSizes(DimensionRule& rule, int64_t rank, size_t result) {
  if (rank < 0) return;
  rule.giveRank(result);
  for (int64_t i = 0; i < rank; ++i) rule.giveNew(kDynamic, result);
}

}  // namespace irpad::families
