#pragma once

#include "ops/dialect.h"

namespace irpad {

/// The types and attributes that all of TensorFlow's dialects share.
std::unique_ptr<Dialect> createTfTypeDialect();

}  // namespace irpad
