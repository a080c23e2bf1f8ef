#pragma once

#include "ir/dialect.h"

namespace irpad {

/// Every dialect that irpad defines.
const DialectRegistry& allDialects();

}  // namespace irpad
