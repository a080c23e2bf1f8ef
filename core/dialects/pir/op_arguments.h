#pragma once

// What steers a `pd_op`. Paddle passes axes and sizes as attributes in some ops, and in others as operands that `full`
// and `full_int_array` give. It has moved some from the one to the other, so a rule asks by name.

#include "ops/shapes/op_rule.h"

namespace irpad::pir {

/// The attribute or the operand of that name. Nothing unless at least the number of its elements is known.
std::optional<RuleArgument> argumentNamed(const OpRule& rule, std::string_view name);
/// True for `NHWC` and its like.
bool hasChannelsLast(const OpRule& rule);
/// The axes from `first` up to, but without, `end`.
RuleArgument axesBetween(int64_t first, int64_t end);

}  // namespace irpad::pir
