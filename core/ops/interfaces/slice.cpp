#include "ops/interfaces/slice.h"

#include <algorithm>

#include "builtin/strides.h"
#include "ops/op_definition.h"

namespace irpad {
namespace {

/// In `[1, 1, 4]` either 1 could be the one that `1x4` keeps. In a memref its stride tells: one is left out if the
/// part has fewer dimensions with that stride.
std::vector<bool> dropByStrides(const SliceOp& slice, const Strides& whole, const Strides& part) {
  std::vector<int64_t> left = whole.sliced(numbersIn(slice.offsets), numbersIn(slice.strides)).steps;
  std::vector<bool> dropped(left.size());
  for (size_t i = 0, gone = 0; i < dropped.size(); ++i) {
    const int64_t step = left[i - gone];
    dropped[i] = slice.sizes[i].number == 1 && std::ranges::count(left, step) > std::ranges::count(part.steps, step);
    if (dropped[i]) left.erase(left.begin() + static_cast<ptrdiff_t>(i - gone++));
  }
  return left == part.steps ? dropped : std::vector<bool>();
}

}  // namespace

std::optional<std::vector<bool>> SliceOp::droppedDimensions() const {
  const Shape shape = part().type().cast<ShapedType>().shape();
  std::vector<bool> dropped;
  size_t kept = 0;
  for (const MixedIndex& size : sizes) {
    dropped.push_back(kept == shape.size() || shape[kept] != (size.value ? kDynamic : size.number));
    if (dropped.back() && size.number != 1) return std::nullopt;
    kept += !dropped.back();
  }
  if (kept != shape.size()) return std::nullopt;
  const std::optional<Strides> from = stridesOf(whole->type());
  const std::optional<Strides> to = stridesOf(part().type());
  if (!from || !to || kept == sizes.size()) return dropped;
  const std::vector<bool> byStrides = dropByStrides(*this, *from, *to);
  return byStrides.empty() ? dropped : byStrides;
}

std::optional<SliceOp> sliceOf(const Operation& op) {
  if (!op.isWellFormed() || !op.definition()->slice) return std::nullopt;
  SliceOp slice = op.definition()->slice(op);
  const size_t rank = slice.whole->type().cast<ShapedType>().shape().size();
  if (slice.offsets.size() != rank || slice.sizes.size() != rank || slice.strides.size() != rank) return std::nullopt;
  return slice;
}

}  // namespace irpad
