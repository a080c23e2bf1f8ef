#pragma once

#include "dialects/irdl/vocabulary.h"

namespace irpad::irdl {

/// What an `irdl.operation` in `text` defines, until it is constrained, or for good if it has errors: any op of its
/// name will do, and counts as not verified.
OpDefinition declareOp(Arena& arena, const Operation& source, std::string_view text);

/// The loaded form of a constraint of the definition.
using FindConstraint = FunctionRef<const Constraint*(const Value&)>;

/// Gives an op from `declareOp` the parts that its source lists.
void constrainOp(Arena& arena, OpDefinition& op, FindConstraint find);

}  // namespace irpad::irdl
