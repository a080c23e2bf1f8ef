#include "ops/interfaces/slice.h"

#include "builtin/shaped_types.h"
#include "ops/op_definition.h"

namespace irpad {

std::optional<std::vector<bool>> SliceOp::droppedDimensions() const {
  const Shape shape = part().type().cast<ShapedType>().shape();
  std::vector<bool> dropped;
  size_t kept = 0;
  for (const MixedIndex& size : sizes) {
    dropped.push_back(kept == shape.size() || shape[kept] != (size.value ? kDynamic : size.number));
    if (dropped.back() && size.number != 1) return std::nullopt;
    kept += !dropped.back();
  }
  return kept == shape.size() ? std::optional(dropped) : std::nullopt;
}

std::optional<SliceOp> sliceOf(const Operation& op) {
  if (!op.isWellFormed() || !op.definition()->slice) return std::nullopt;
  SliceOp slice = op.definition()->slice(op);
  const size_t rank = slice.whole->type().cast<ShapedType>().shape().size();
  if (slice.offsets.size() != rank || slice.sizes.size() != rank || slice.strides.size() != rank) return std::nullopt;
  return slice;
}

}  // namespace irpad
