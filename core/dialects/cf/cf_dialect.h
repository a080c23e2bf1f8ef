#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Unstructured control flow: branches between the blocks of one region.
std::unique_ptr<Dialect> createCfDialect();

}  // namespace irpad
