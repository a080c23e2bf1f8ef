#pragma once

// Custom parts that are no one dialect's own.

#include "formats/mlir/syntax_slots.h"

namespace irpad::parts {

/// `custom<ResultTypes>(type($results))`: what follows `->`, which is one type, or any number in parentheses.
extern const CustomPart kResultTypes;
/// `custom<ParenthesizedTypes>(type($results))`: the same, but even one type is written in parentheses.
extern const CustomPart kParenthesizedTypes;
/// `custom<Assignments>($operands, arguments($region), …)`: `%a = %x, %b = %y`. Each region gains those arguments,
/// after any that it has, with the types of the operands.
extern const CustomPart kAssignments;

}  // namespace irpad::parts
