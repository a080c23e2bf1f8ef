#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Loops, conditions and subscripts that are affine expressions, so that a compiler can reason about them exactly.
std::unique_ptr<Dialect> createAffineDialect();

}  // namespace irpad
