#pragma once

// The kernels of `batch_norm_inference`, `batch_norm_training` and `batch_norm_grad`.

#include "ops/shapes/ruled_kernel.h"

namespace irpad::stablehlo {

void normalizeAsGiven(Ruled op);
void normalize(Ruled op);
void normalizeBackward(Ruled op);

}  // namespace irpad::stablehlo
