#pragma once

#include "ir/op_definition.h"

namespace irpad::cf {

OpDefinition defineSwitch();

}  // namespace irpad::cf
