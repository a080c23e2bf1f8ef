#pragma once

#include "ops/dialect.h"

namespace irpad {

/// The dialects of PaddlePaddle's PIR, which bring its syntax. Their `builtin` and `cf` are not MLIR's.
const DialectRegistry& pirDialects();

}  // namespace irpad
