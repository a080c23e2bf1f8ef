#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Regions and calls that run on a device, on a TPU cluster, or once for each replica.
std::unique_ptr<Dialect> createTfDeviceDialect();

}  // namespace irpad
