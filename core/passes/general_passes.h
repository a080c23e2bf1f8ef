#pragma once

// The passes that fit any dialect. They go by traits and interfaces alone; docs/passes.md says what each does.

#include "ops/pass.h"

namespace irpad {

extern const Pass kCanonicalizePass, kCsePass, kDcePass, kFoldConstantsPass, kInlinePass, kLoopInvariantCodeMotionPass,
    kPropagateShardingsPass, kSccpPass, kStripDebugInfoPass, kSymbolDcePass;

}  // namespace irpad
