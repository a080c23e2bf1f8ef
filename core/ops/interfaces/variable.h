#pragma once

// Handles to variables, as TensorFlow's resources are. In a run, such a handle holds a buffer.
//
// A handle's type may hold the type of the tensor behind it. An op that reads or assigns all of that tensor has it as a
// result or an operand that is called `value`.

#include "builtin/shaped_types.h"
#include "ir/operation.h"

namespace irpad {

inline constexpr Category kVariableType{"VariableType"};

inline bool isVariable(const Value& value) {
  return value.type().isa<TensorType>() && elementTypeOrSelf(value.type()).isIn(kVariableType);
}

/// The type of what a variable holds, as far as its handle's type or its uses tell. If nothing does, it holds `f32`s.
TensorType contentsTypeOf(const Value& handle);

}  // namespace irpad
