#pragma once

#include <optional>
#include <vector>

#include "builtin/attributes.h"
#include "builtin/shaped_types.h"

namespace irpad {

/// Where the elements of a memref lie in flat memory: element `[i, j]` is at `offset + i * steps[0] + j * steps[1]`.
struct Strides {
  /// Stands for a number that is known only at run time, and for one that overflows.
  static constexpr int64_t kUnknown = StridedLayoutAttr::kDynamic;

  static int64_t sum(int64_t a, int64_t b);
  static int64_t product(int64_t a, int64_t b);
  /// A size as a factor of such a product.
  static int64_t ofSize(int64_t size) { return size == kDynamic ? kUnknown : size; }
  /// What a memref with no layout has: the last dimension is the one whose elements are neighbours.
  static Strides rowMajor(Shape shape);

  /// Those of a box that starts at `offsets` and takes every `strides`-th element.
  Strides sliced(std::span<const int64_t> offsets, std::span<const int64_t> strides) const;
  StridedLayoutAttr asLayout(Context& context) const { return StridedLayoutAttr::get(context, offset, steps); }
  bool operator==(const Strides&) const = default;

  int64_t offset = 0;
  std::vector<int64_t> steps = {};
};

/// Nothing unless the type is a ranked memref whose layout can be said in strides, as `d0 floordiv 2` cannot.
std::optional<Strides> stridesOf(Type type);

}  // namespace irpad
