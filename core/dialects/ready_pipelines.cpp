#include "dialects/ready_pipelines.h"

#include <algorithm>

#include "builtin/shaped_types.h"
#include "support/hash_map.h"

namespace irpad {

std::vector<ReadyPipeline> readyPipelinesFor(const Operation& root) {
  HashSet<std::string_view> names;
  HashSet<std::string_view> dialectsOnTensors;
  root.walk([&](const Operation& op) {
    if (!op.isWellFormed()) return;
    names.insert(op.name());
    const bool givesTensor = !op.results().empty() && op.result(0).type().isa<TensorType>();
    if (givesTensor && !op.hasTrait(Trait::Constant)) dialectsOnTensors.insert(op.operationName().dialectName());
  });
  const auto has = [&](std::string_view prefix) {
    return std::ranges::any_of(names, [&](std::string_view name) { return name.starts_with(prefix); });
  };
  const bool hasElementwise = dialectsOnTensors.contains("arith") || dialectsOnTensors.contains("math");
  const bool hasLinalg = has("linalg.") || hasElementwise;
  const std::string toLinalg = hasElementwise ? "convert-elementwise-to-linalg, " : "";
  const std::string_view bufferize =
      "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}, ";
  const std::string toAffine =
      hasLinalg ? concat(toLinalg, dialectsOnTensors.empty() ? "" : bufferize, "convert-linalg-to-affine-loops, ") : "";

  std::vector<ReadyPipeline> ready;
  const auto offer = [&](bool applies, const char* title, const char* summary, const auto&... passes) {
    if (applies) ready.push_back({title, summary, concat(passes...)});
  };
  const bool isJax = has("stablehlo.");
  offer(isJax, "JAX to loops", "StableHLO becomes linalg, is fused, gets buffers, and ends as loops.",
        has("func.call") ? "inline, " : "", "stablehlo-legalize-to-linalg, linalg-fuse-elementwise-ops, ", bufferize,
        "convert-linalg-to-loops");
  offer(!isJax && (hasLinalg || has("affine.for") || has("scf.")),
        has("linalg.matmul") ? "Matmul to branches"
        : hasLinalg          ? "Linalg to branches"
                             : "Loops to branches",
        "One level at a time, down to blocks and branches.", toAffine,
        hasLinalg || has("affine.") ? "lower-affine, " : "", "convert-scf-to-cf, canonicalize");
  offer(!isJax && (hasLinalg || has("affine.for")), "Tile and unroll",
        "Loops are cut into tiles, and the innermost are unrolled.", toAffine,
        "affine-loop-tile{tile-size=2}, affine-loop-unroll{unroll-factor=2}");
  offer(hasElementwise || dialectsOnTensors.contains("linalg"), "Fuse",
        "Elementwise ops on tensors become one nest of loops.", toLinalg,
        "linalg-generalize-named-ops, linalg-fuse-elementwise-ops");
  offer(has("func.func") && has("arith."), "Optimize",
        "The classic scalar passes: inline, propagate constants, simplify, and hoist out of loops.",
        has("func.call") ? "inline, " : "", "sccp, canonicalize, cse",
        has("scf.") || has("affine.for") ? ", loop-invariant-code-motion" : "");
  return ready;
}

}  // namespace irpad
