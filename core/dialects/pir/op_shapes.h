#pragma once

#include "ops/op_definition.h"

namespace irpad::pir {

using DimensionHook = decltype(OpDefinition::dimensions);

/// The rule for the op `name`, else the one that Paddle calls `shared`. Null if there is neither.
DimensionHook findDimensionRule(std::string_view name, std::string_view shared);

}  // namespace irpad::pir
