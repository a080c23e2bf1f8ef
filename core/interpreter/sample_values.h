#pragma once

// Arguments that nobody has written. They are small, and so few of their bits are set that most sums of them are exact.

#include "semantics/tensor.h"

namespace irpad {

/// The type's shape, with a size for each that it leaves open. A sample of the type `index` is below that size.
std::vector<int64_t> sampleShapeOf(Type type);

/// Numbers that are easy to follow: 1, 2, 3 and so on. `index` tells the arguments of one function apart.
Tensor sampleValues(Type elementType, Shape shape, size_t index);
/// Numbers of both signs. They depend on nothing but the arguments.
Tensor randomValues(Type elementType, Shape shape, size_t index, uint64_t seed);

}  // namespace irpad
