#pragma once

#include "ops/dialect.h"

namespace irpad {

/// The dialect in which dialects are defined. `loader.h` puts such definitions to use.
std::unique_ptr<Dialect> createIrdlDialect();

}  // namespace irpad
