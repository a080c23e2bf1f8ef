#pragma once

#include "ir/operation.h"

namespace irpad {

/// What the program that an op came from calls it, such as `encoder/dense/MatMul`: the name that its dialect gives it,
/// else the one in its location. Empty if it has neither.
std::string_view nodeName(const Operation& op);

}  // namespace irpad
