#pragma once

#include "ir/dialect.h"

namespace irpad {

std::unique_ptr<Dialect> createBuiltinDialect();

}  // namespace irpad
