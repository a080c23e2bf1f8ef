#pragma once

#include "ops/interfaces/runtime.h"

namespace irpad::tf {

/// What all of TensorFlow's dialects run on.
const Runtime& runtime();

}  // namespace irpad::tf
