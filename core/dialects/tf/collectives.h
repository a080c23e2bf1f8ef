#pragma once

#include "ops/op_definition.h"

namespace irpad::tf {

/// Marks the op as a collective, if it is one. Its name may have any dialect's prefix.
void addCollective(OpDefinition& op);

}  // namespace irpad::tf
