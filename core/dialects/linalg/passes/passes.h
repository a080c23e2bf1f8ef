#pragma once

#include "ops/pass.h"

namespace irpad::linalg {

extern const Pass kConvertElementwisePass, kGeneralizePass, kFuseElementwisePass, kToLoopsPass, kToAffineLoopsPass;

/// The `simplifications` of every structured op, and of `linalg.index`.
Patterns structuredSimplifications();
Patterns indexSimplifications();

/// What the fusion of elementwise ops applies around it.
extern const RewritePattern kEraseIdleGeneric, kInlineUniformInputs, kDropUnusedOperands, kForgetOldOutputs;

}  // namespace irpad::linalg
