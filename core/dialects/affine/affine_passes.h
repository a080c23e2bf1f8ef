#pragma once

#include "ops/pass.h"

namespace irpad::affine {

extern const Pass kLowerPass, kUnrollPass, kTilePass;

/// What `canonicalize` does to the op of that name.
Patterns simplificationsOf(std::string_view op);

}  // namespace irpad::affine
