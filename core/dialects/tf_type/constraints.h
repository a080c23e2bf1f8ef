#pragma once

// Constraints that several of TensorFlow's dialects need.

#include "builtin/shaped_types.h"
#include "ir/op_definition.h"

namespace irpad::tf_type {

template <unsigned Width>
bool isIntegerTensor(const TypeConstraint& /*self*/, Type type) {
  return type.isa<TensorType>() && isSignlessInteger(elementTypeOrSelf(type), Width);
}

inline constexpr TypeConstraint kI1Tensor{"a tensor of i1", isIntegerTensor<1>};
inline constexpr TypeConstraint kI32Tensor{"a tensor of i32", isIntegerTensor<32>};

}  // namespace irpad::tf_type
