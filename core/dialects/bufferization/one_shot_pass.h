#pragma once

#include "ops/pass.h"

namespace irpad::bufferization {

extern const Pass kOneShotPass;

}  // namespace irpad::bufferization
