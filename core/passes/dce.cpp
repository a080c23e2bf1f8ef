#include "ops/rewriting/tidying.h"
#include "passes/general_passes.h"

namespace irpad {
namespace {

void eraseDeadCode(Operation& root, const PassRun& run) {
  eraseUnreachableBlocks(root, run.rewriter);
  eraseUnneeded(root, run.rewriter, /*dropsArguments=*/false);
}

}  // namespace

constinit const Pass kDcePass{
    "dce",
    "Removes the ops that nothing with an effect depends on, and blocks that cannot be reached.",
    {},
    eraseDeadCode};

}  // namespace irpad
