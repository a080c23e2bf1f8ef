#pragma once

// What several families do with a run of dimensions.

#include <bitset>

#include "semantics/families.h"

namespace irpad::families {

using AxisSet = std::bitset<kMaxRank>;

/// Nothing after a fault, or if an axis is not known. An axis may be named twice.
std::optional<AxisSet> needAxes(DimensionRule& rule, const RuleArgument& axes, int64_t rank);
/// The same for an argument that must name just one.
std::optional<int64_t> needOneAxis(DimensionRule& rule, const RuleArgument& axis, int64_t rank);
/// Gives the operands the rank of the first that has one. Nothing after a fault, or if none has.
std::optional<int64_t> needOneRank(DimensionRule& rule, Operands operands);

/// The factor that this dimension of all the operands is.
Factor sharedFactor(DimensionRule& rule, Operands operands, int64_t dimension);
/// A result of which only the rank is known.
void giveUnknownSizes(DimensionRule& rule, int64_t rank, size_t result = 0);

inline size_t endOf(const DimensionRule& rule, Operands operands) {
  return std::min(operands.end, rule.operandCount());
}

}  // namespace irpad::families
