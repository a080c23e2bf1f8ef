#pragma once

#include "ir/dialect.h"

namespace irpad {

/// TensorFlow's graphs, node for node.
std::unique_ptr<Dialect> createTfgDialect();

}  // namespace irpad
