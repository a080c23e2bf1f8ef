#pragma once

#include "ops/op_definition.h"

namespace irpad::cf {

OpDefinition defineSwitch();

}  // namespace irpad::cf
