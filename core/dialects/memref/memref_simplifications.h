#pragma once

#include "ops/rewriting/patterns.h"

namespace irpad::memref {

/// For every op of the dialect: each pattern knows those that it is for.
Patterns simplifications();

}  // namespace irpad::memref
