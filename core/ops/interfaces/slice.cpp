#include "ops/interfaces/slice.h"

#include <algorithm>

#include "builtin/shaped_types.h"
#include "ops/op_definition.h"

namespace irpad {

std::optional<std::vector<bool>> SliceOp::dropped() const {
  return droppedDimensions(sizes, part().type().cast<ShapedType>().shape());
}

bool SliceOp::coversAll() const {
  const Shape shape = whole->type().cast<ShapedType>().shape();
  for (size_t i = 0; i < shape.size(); ++i) {
    if (offsets[i].constant() != 0 || strides[i].constant() != 1 || sizes[i].number != shape[i]) return false;
  }
  return true;
}

bool SliceOp::hasBoxOf(const SliceOp& other) const {
  const auto isSame = [](const IndexList& a, const IndexList& b) {
    return std::ranges::equal(a, b, &MixedIndex::isSameAs);
  };
  return isSame(offsets, other.offsets) && isSame(sizes, other.sizes) && isSame(strides, other.strides);
}

std::optional<std::vector<bool>> droppedDimensions(const IndexList& sizes, Shape shape) {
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
