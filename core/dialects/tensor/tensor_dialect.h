#pragma once

#include "ops/dialect.h"

namespace irpad {

std::unique_ptr<Dialect> createTensorDialect();

}  // namespace irpad
