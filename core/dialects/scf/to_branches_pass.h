#pragma once

#include "ops/pass.h"

namespace irpad::scf {

/// `convert-scf-to-cf`
extern const Pass kToBranchesPass;

}  // namespace irpad::scf
