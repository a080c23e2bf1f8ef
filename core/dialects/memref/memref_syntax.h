#pragma once

#include "formats/mlir/syntax_slots.h"

namespace irpad::memref {

/// `custom<Contents>($type, $initial_value)`: type (`=` (`uninitialized` | elements))?
extern const CustomPart kContents;
/// `(i, j) -> (j, i)`, for an affine map.
extern const Constraint kBareMap;

void nameMetadata(const Operation& op, SetValueName setName);

}  // namespace irpad::memref
