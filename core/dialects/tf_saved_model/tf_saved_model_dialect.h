#pragma once

#include "ops/dialect.h"

namespace irpad {

/// What a SavedModel exports: its functions' signatures, its variables and its assets.
std::unique_ptr<Dialect> createTfSavedModelDialect();

}  // namespace irpad
