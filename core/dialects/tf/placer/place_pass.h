#pragma once

#include "ops/pass.h"

namespace irpad::tf {

/// `tf-place`: gives each op the device that TensorFlow's placer would.
extern const Pass kPlacePass;

}  // namespace irpad::tf
