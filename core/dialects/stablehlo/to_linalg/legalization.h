#pragma once

#include "ops/pass.h"

namespace irpad::stablehlo {

extern const Pass kLegalizeToLinalgPass;

/// For the ops that become ops of the tensor dialect. Each is given an op whose tensors have ranks.
bool legalizeReshape(Operation& op, Rewriter& rewriter);
bool legalizeSlice(Operation& op, Rewriter& rewriter);
bool legalizeConcatenation(Operation& op, Rewriter& rewriter);

}  // namespace irpad::stablehlo
