#pragma once

// Where a body begins and ends. Most take block arguments and end in a terminator. In a format that has neither, such
// as HLO, ordinary ops are marked instead.

#include <vector>

#include "ir/operation.h"

namespace irpad {

/// The attribute of an op that stands for the argument with that number.
inline constexpr std::string_view kParameterNumber = "parameter_number";
/// The attribute of the op whose result the body gives. If none has it, that is the last.
inline constexpr std::string_view kRoot = "ROOT";

/// Those of the entry block without the first `skipped`, or else the results of the marked ops, by their numbers.
std::vector<const Value*> inputsOf(const Region& body, unsigned skipped = 0);
/// Null unless the block is that of a function which has no terminator.
const Operation* rootOf(const Block& block);
/// For each of a function's inputs: whether its caller gives it up, so that a result may take its room.
std::vector<bool> donationsOf(const Operation& function);

}  // namespace irpad
