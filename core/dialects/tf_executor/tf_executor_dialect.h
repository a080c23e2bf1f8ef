#pragma once

#include "ops/dialect.h"

namespace irpad {

/// TensorFlow's dataflow executor: islands of ops, control edges, and the loops of TensorFlow 1.
std::unique_ptr<Dialect> createTfExecutorDialect();

}  // namespace irpad
