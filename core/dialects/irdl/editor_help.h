#pragma once

#include "ops/definition_interface.h"

namespace irpad::irdl {

const DefinitionInterface& editorHelp();

}  // namespace irpad::irdl
