#include "ops/rewriting/folding.h"
#include "passes/general_passes.h"

namespace irpad {

constinit const Pass kFoldConstantsPass{
    "fold-constants",
    "Works out the ops whose operands are constants, and puts constants in their place.",
    {},
    [](Operation& root, const PassRun& run) {
      applyGreedily(root, std::array{&kFoldConstants}, run.rewriter, {.tidies = false, .isTopDown = true});
    }};

}  // namespace irpad
