#pragma once

#include "ops/rewriting/patterns.h"

namespace irpad::cf {

extern const Patterns kAssertSimplifications, kJumpSimplifications, kBranchSimplifications, kSwitchSimplifications;

}  // namespace irpad::cf
