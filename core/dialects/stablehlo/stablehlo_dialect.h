#pragma once

#include "ops/dialect.h"

namespace irpad {

std::unique_ptr<Dialect> createStablehloDialect();
std::unique_ptr<Dialect> createChloDialect();

}  // namespace irpad
