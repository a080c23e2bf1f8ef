#pragma once

#include "ir/operation.h"

namespace irpad {

/// True if the op has a definition, but is from a later version of its dialect: it has a property that the definition
/// lacks, or an attribute or a type of that dialect which is not known. Such an op is kept as it is, and not verified.
bool isNewerThanItsDefinition(const Operation& op);

}  // namespace irpad
