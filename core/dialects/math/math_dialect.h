#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Functions of numbers beyond plain arithmetic. Each works on scalars, or on every element of vectors or tensors.
std::unique_ptr<Dialect> createMathDialect();

}  // namespace irpad
