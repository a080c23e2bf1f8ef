#pragma once

#include "ops/dialect.h"

namespace irpad {

/// TensorFlow's graphs, node for node.
std::unique_ptr<Dialect> createTfgDialect();

}  // namespace irpad
