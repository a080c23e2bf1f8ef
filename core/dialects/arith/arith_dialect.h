#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Constants, arithmetic, comparisons and casts, on scalars or element by element.
std::unique_ptr<Dialect> createArithDialect();

}  // namespace irpad
