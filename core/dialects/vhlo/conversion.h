#pragma once

#include "ir/operation.h"

namespace irpad::vhlo {

/// Turns a VHLO op of any version, whose types and attributes are converted already, into an op of StableHLO or `func`.
/// False if the op or its version is unknown, and it is then left as it is.
bool convertToStablehlo(Context& context, OperationState& state, const Operation& parent);

/// Shardy's ops keep their builtin types in an artifact, so casts stand around them. Now those cast a type to itself.
void removeCasts(Operation& root);

}  // namespace irpad::vhlo
