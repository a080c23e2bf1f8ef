#pragma once

#include "dialects/irdl/vocabulary.h"
#include "ops/constraint.h"

namespace irpad::irdl {

/// The constraint that a well-formed op such as `irdl.any_of` stands for. `parts` are those of its operands. If the op
/// refers to a definition, `kind` is the kind defined there; with null the constraint is good only for its words.
Constraint makeConstraint(Arena& arena, const Operation& op, std::span<const Constraint* const> parts, KindId kind);

}  // namespace irpad::irdl
