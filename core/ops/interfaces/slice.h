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
  /// For each dimension of the whole, whether the part leaves it out. Nothing if the part does not have these sizes.
  std::optional<std::vector<bool>> droppedDimensions() const;
};

/// Nothing if the op is no slice, or is too broken to tell.
std::optional<SliceOp> sliceOf(const Operation& op);

}  // namespace irpad
