#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Needs arith and math, whose ops fill the bodies of its named ops.
std::unique_ptr<Dialect> createLinalgDialect();

}  // namespace irpad
