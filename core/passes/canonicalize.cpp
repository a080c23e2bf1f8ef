#include "passes/general_passes.h"

namespace irpad {
namespace {

constexpr std::array kCanonicalizeOptions{PassOptionDefinition{
    "top-down", PassOptionDefinition::Kind::Flag, "Start with the first op, and not with the last.", "true"}};

}  // namespace

constinit const Pass kCanonicalizePass{
    "canonicalize", "Folds and simplifies ops, and drops dead code, until nothing changes.", kCanonicalizeOptions,
    [](Operation& root, const PassRun& run) {
      applyGreedily(root, {}, run.rewriter, {.simplifies = true, .isTopDown = run.options.flag("top-down")});
    }};

}  // namespace irpad
