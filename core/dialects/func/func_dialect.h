#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Functions, calls and returns.
std::unique_ptr<Dialect> createFuncDialect();

}  // namespace irpad
