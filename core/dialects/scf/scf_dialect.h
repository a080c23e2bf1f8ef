#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Structured control flow: conditions and loops whose bodies are regions.
std::unique_ptr<Dialect> createScfDialect();

}  // namespace irpad
