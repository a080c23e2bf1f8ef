#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Of XLA's dialect, only the attribute `mhlo.sharding`, which StableHLO uses too.
std::unique_ptr<Dialect> createMhloDialect();

}  // namespace irpad
