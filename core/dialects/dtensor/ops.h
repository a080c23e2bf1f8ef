#pragma once

#include "dialects/dtensor/attributes.h"
#include "ops/op_definition.h"

namespace irpad::dtensor {

inline constexpr std::string_view kLayoutOp = "tf.DTensorLayout";
inline constexpr std::string_view kSendOp = "tf.DTensorSend";
inline constexpr std::string_view kInputLayout = "input_layout";
inline constexpr std::string_view kOutputLayout = "output_layout";

/// The ops that DTensor adds to TensorFlow's dialect.
void defineOps(FunctionRef<void(OpDefinition)> add);

/// The tensor that a layout speaks of: for a resource or a variant, the one inside. Null if that is not known.
Type laidOutType(Type type);

}  // namespace irpad::dtensor
