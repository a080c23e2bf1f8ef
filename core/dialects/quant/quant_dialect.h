#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Integers that stand for real numbers, and the casts to and from them.
std::unique_ptr<Dialect> createQuantDialect();

}  // namespace irpad
