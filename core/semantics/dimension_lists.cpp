#include "semantics/dimension_lists.h"

#include <algorithm>

namespace irpad::families {

bool needDimensions(DimensionRule& rule, const RuleArgument& dimensions, size_t tensor, int64_t rank, AxisSet& taken) {
  if (rank > kMaxRank) return false;
  for (const int64_t dimension : dimensions.values) {
    const bool exists = 0 <= dimension && dimension < rank;
    if (exists && !taken[dimension]) {
      taken.set(dimension);
      continue;
    }
    const Report report = rule.fail(ShapeFaults::Argument, dimensions.place)
                          << "has " << dimension << " in " << rule.nameOf(dimensions.place) << ", but ";
    if (exists) return report << "that dimension of " << rule.nameOf({tensor}) << " is named already";
    if (rank == 0) return report << rule.nameOf({tensor}) << " is a scalar";
    return report << "the dimensions of " << rule.nameOf({tensor}) << " count from 0 to " << rank - 1;
  }
  return !rule.fault();
}

bool needDimensions(DimensionRule& rule, const RuleArgument& dimensions, size_t operand) {
  AxisSet taken;
  return rule.operand(operand).hasRank() &&
         needDimensions(rule, dimensions, operand, rule.operand(operand).rank(), taken);
}

bool needAscending(DimensionRule& rule, const RuleArgument& dimensions) {
  const auto next = std::is_sorted_until(dimensions.values.begin(), dimensions.values.end());
  if (next == dimensions.values.end()) return !rule.fault();
  return rule.fail(ShapeFaults::Argument, dimensions.place)
         << "needs " << rule.nameOf(dimensions.place) << " in ascending order, but has " << next[-1] << " before "
         << *next;
}

bool needPairs(DimensionRule& rule, const RuleArgument& first, const RuleArgument& second) {
  if (first.size() == second.size()) return !rule.fault();
  return rule.fail(ShapeFaults::Argument, second.place)
         << "pairs " << rule.nameOf(first.place) << " with " << rule.nameOf(second.place) << ", but they have "
         << first.size() << " and " << counted(second.size(), "element");
}

bool needOneEach(DimensionRule& rule, const RuleArgument& argument, size_t operand) {
  const PartialShape shape = rule.operand(operand);
  if (!shape.hasRank()) return false;
  if (argument.size() == shape.rank()) return !rule.fault();
  return rule.needLength(argument, shape.rank(), concat("one for each dimension of ", rule.nameOf({operand})));
}

std::optional<int64_t> placeIn(const RuleArgument& list, int64_t value) {
  const auto found = std::find(list.values.begin(), list.values.end(), value);
  return found == list.values.end() ? std::nullopt : std::optional<int64_t>(found - list.values.begin());
}

}  // namespace irpad::families
