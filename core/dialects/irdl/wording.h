#pragma once

// Constraints and definitions in words, for messages, hover and the summary of a dialect. Broken IR is welcome.

#include "dialects/irdl/vocabulary.h"
#include "ops/definition_interface.h"

namespace irpad::irdl {

/// Completes "must be …": "!cmath.complex<f32 or f64>". It is short, and quick to make, whatever the constraint is.
std::string describeConstraint(const Value& constraint);

using Clause = DefinitionInterface::Clause;

/// `text` is the text that `definition` was read from.
std::vector<Clause> describeDefinition(const Operation& definition, std::string_view text);

}  // namespace irpad::irdl
