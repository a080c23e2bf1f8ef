#pragma once

// Constraints that several of TensorFlow's dialects need.

#include "dialects/tf_type/attributes.h"
#include "dialects/tf_type/types.h"
#include "formats/mlir/parser.h"
#include "ir/printer.h"
#include "ops/builtin_constraints.h"

namespace irpad::tf_type {

inline constexpr Constraint kControl = constraints::exactly<ControlType>("'!tf_type.control'");
inline constexpr Constraint kI1Tensor = constraints::tensorOf<constraints::kI1>;
inline constexpr Constraint kI32Tensor = constraints::tensorOf<constraints::kI32>;

inline constexpr Constraint kShapeAttr{"a #tf_type.shape", constraints::is<ShapeAttr>, "#tf_type.shape attributes"};
inline constexpr Constraint kFuncAttr{"a function, such as #tf_type.func<@f, {}>", constraints::is<FuncAttr>,
                                      "functions"};

}  // namespace irpad::tf_type
