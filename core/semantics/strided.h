#pragma once

// Kernels that move elements and never look at them. All come from one idea: a walk through a tensor's elements that
// takes a fixed step for each index. They check nothing: the caller has seen to bounds, and to room for the result.

#include "semantics/tensor.h"

namespace irpad {

/// Index `i` stands for the element at position `offset + i[0] * strides[0] + i[1] * strides[1] + …`, in row-major
/// order. A stride of zero repeats an element, and a negative one walks backward.
struct Strided {
  int64_t offset = 0;
  std::vector<int64_t> strides = {};

  /// Every element of a tensor of that shape, in order.
  static Strided whole(Shape shape);
  /// The box of such a tensor that begins at `starts`. With no `steps`, each is one.
  static Strided box(Shape shape, Shape starts, Shape steps = {});

  int64_t positionOf(Shape index) const;
};

/// Steps to the next index in row-major order. After the last one, it is all zeros again and the answer is false.
bool nextIndex(std::span<int64_t> index, Shape shape);

/// The position of each index of that shape, in order.
std::vector<int64_t> positionsOf(Shape shape, const Strided& walk);

namespace kernels {

/// The tensor of that shape whose elements lie in `source` where `from` says.
Tensor view(const Tensor& source, Shape shape, const Strided& from);
/// The inverse: puts each element of `values` where `to` says. Of several for one place, the last stays.
void write(Tensor& target, const Strided& to, const Tensor& values);
/// Both at once, with no tensor in between.
void copy(Tensor& target, const Strided& to, const Tensor& source, const Strided& from, Shape shape);
/// For positions that follow no pattern: the vector of the elements there, and the inverse.
Tensor take(const Tensor& source, Shape positions);
void put(Tensor& target, Shape positions, const Tensor& values);

/// Dimension `d` of `source` becomes dimension `dimensions[d]` of the result, and is repeated if its size is one.
Tensor broadcast(const Tensor& source, Shape shape, Shape dimensions);
/// The same as NumPy does it: the last dimensions line up.
Tensor broadcast(const Tensor& source, Shape shape);
/// Dimension `d` of the result is dimension `permutation[d]` of `source`.
Tensor transpose(const Tensor& source, Shape permutation);
Tensor reverse(const Tensor& source, Shape dimensions);
Tensor slice(const Tensor& source, Shape starts, Shape sizes, Shape steps = {});
/// `update` has the rank of `target`.
void updateSlice(Tensor& target, const Tensor& update, Shape starts, Shape steps = {});
/// Negative padding at an edge cuts elements off. With no `interior`, there is none.
Tensor pad(const Tensor& source, const Tensor& padding, Shape low, Shape high, Shape interior = {});
/// There is at least one part.
Tensor concatenate(std::span<const Tensor> parts, size_t dimension);
/// Each element is its own index in that dimension.
Tensor iota(Type elementType, Shape shape, size_t dimension);

}  // namespace kernels
}  // namespace irpad
