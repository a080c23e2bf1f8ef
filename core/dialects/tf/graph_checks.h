#pragma once

#include "ops/verifier.h"

namespace irpad::tf {

/// Warns of what TensorFlow's MLIR lets through in the nodes under `root`, whichever of its dialects they are in:
/// unknown ops, names, devices, references to functions, colocation and TPU clusters.
void checkGraphs(OpVerifier& verifier, const Operation& root);

}  // namespace irpad::tf
