#pragma once

#include "ops/dialect.h"

namespace irpad {

/// DTensor's meshes and layouts, in attributes and in strings. Its ops have TensorFlow's prefix.
std::unique_ptr<Dialect> createDTensorDialect();

}  // namespace irpad
