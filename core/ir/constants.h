#pragma once

#include "ir/operation.h"

namespace irpad {

/// The attribute that an op with `Trait::Constant` turns into its result.
inline constexpr std::string_view kConstantValue = "value";

/// The attribute that a constant op turns into `value`. Null if anything else defines it.
inline Attribute constantValue(const Value& value) {
  const Operation* op = value.definingOp();
  return op && op->hasTrait(Trait::Constant) ? op->attribute(kConstantValue) : Attribute();
}

}  // namespace irpad
