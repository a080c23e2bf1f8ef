#pragma once

#include "ops/index_list.h"

namespace irpad {

/// An op that takes a box of elements out of a tensor or a memref, or puts one in. Along each dimension, element `i` of
/// the box is element `offset + i * stride` of the whole.
struct SliceOp {
  OpOperand* whole = nullptr;
  /// The operand that is put in. Null if the box is taken out, and is the op's result.
  OpOperand* inserted = nullptr;
  /// Each has an entry for every dimension of the whole.
  IndexList offsets = {};
  IndexList sizes = {};
  IndexList strides = {};

  /// The value that holds the box. Its type may leave out dimensions of size 1.
  Value& part() const { return inserted ? inserted->get() : whole->owner().result(0); }
  /// See `droppedDimensions`.
  std::optional<std::vector<bool>> dropped() const;
  /// True if it is plain that the box is all of the whole.
  bool coversAll() const;
  bool hasBoxOf(const SliceOp& other) const;
};

/// For each of the `sizes`, whether a part of that shape leaves it out. Nothing if it does not have these sizes.
std::optional<std::vector<bool>> droppedDimensions(const IndexList& sizes, std::span<const int64_t> shape);

/// Nothing if the op is no slice, or is too broken to tell.
std::optional<SliceOp> sliceOf(const Operation& op);

}  // namespace irpad
