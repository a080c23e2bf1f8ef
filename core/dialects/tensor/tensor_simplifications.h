#pragma once

#include "ops/rewriting/patterns.h"

namespace irpad::tensor {

/// For every op of the dialect: each pattern knows those that it is for.
Patterns simplifications();

}  // namespace irpad::tensor
