#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Shardy, as of jaxlib 0.9.
std::unique_ptr<Dialect> createSdyDialect();

}  // namespace irpad
