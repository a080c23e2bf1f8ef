#pragma once

#include "ops/verifier.h"

namespace irpad::dtensor {

/// Checks the layouts and meshes that are written as strings, and the global shapes beside them. No parser or verifier
/// of TensorFlow's looks at those, only its passes, so every fault is a warning.
void checkStrings(OpVerifier& verifier, const Operation& root);

}  // namespace irpad::dtensor
