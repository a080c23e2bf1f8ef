#pragma once

#include "ops/dialect.h"

namespace irpad {

/// TensorFlow's ops, as a compiler sees them: in functions, and in order.
std::unique_ptr<Dialect> createTfDialect();

}  // namespace irpad
