#pragma once

// Demands on lists of dimension numbers, as XLA's ops have them: none counts from the end, and none comes twice.
// Each is false after a fault.

#include "semantics/factor_lists.h"

namespace irpad::families {

/// Each is a dimension of `tensor`, which has that rank. It must not be in `taken` yet, and is added to it.
bool needDimensions(DimensionRule& rule, const RuleArgument& dimensions, size_t tensor, int64_t rank, AxisSet& taken);
/// The same for one list and an operand. False also if that has no rank.
bool needDimensions(DimensionRule& rule, const RuleArgument& dimensions, size_t operand);
bool needAscending(DimensionRule& rule, const RuleArgument& dimensions);
/// The two name dimensions that go in pairs.
bool needPairs(DimensionRule& rule, const RuleArgument& first, const RuleArgument& second);
/// The argument has an element for each dimension of the operand. False also if that has no rank.
bool needOneEach(DimensionRule& rule, const RuleArgument& argument, size_t operand = 0);

/// The place of `value` in the list. Nothing if it is not there.
std::optional<int64_t> placeIn(const RuleArgument& list, int64_t value);

}  // namespace irpad::families
