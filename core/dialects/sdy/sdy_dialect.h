#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Of Shardy's dialect, the meshes, the shardings, and the ops that give a value one.
std::unique_ptr<Dialect> createSdyDialect();

}  // namespace irpad
