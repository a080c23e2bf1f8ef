#include "dialects/tf/reference_ops.h"

#include <algorithm>

namespace irpad::tf {
namespace {

/// In a pattern, `r` marks a reference, and the last letter stands for all that follow.
struct ReferenceOp {
  std::string_view kind;
  std::string_view inputs;
  std::string_view outputs;
};

/// Sorted by kind.
constexpr ReferenceOp kReferenceOps[] = {
#include "dialects/tf/reference_ops.inc"
};

bool isDeclaredReference(std::string_view kind, std::string_view ReferenceOp::* side, size_t index) {
  const auto* found = std::partition_point(std::begin(kReferenceOps), std::end(kReferenceOps),
                                           [&](const ReferenceOp& op) { return op.kind < kind; });
  if (found == std::end(kReferenceOps) || found->kind != kind) return false;
  const std::string_view pattern = found->*side;
  return pattern[std::min(index, pattern.size() - 1)] == 'r';
}

}  // namespace

bool takesReference(std::string_view kind, size_t input) {
  return isDeclaredReference(kind, &ReferenceOp::inputs, input);
}

bool givesReference(std::string_view kind, size_t output) {
  return isDeclaredReference(kind, &ReferenceOp::outputs, output);
}

}  // namespace irpad::tf
