#pragma once

#include "ops/op_definition.h"

namespace irpad::tf_device {

inline constexpr std::string_view kReturn = "tf_device.return";

/// `tf_device.replicate`
OpDefinition defineReplicate();

}  // namespace irpad::tf_device
