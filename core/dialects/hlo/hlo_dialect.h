#pragma once

#include "ops/dialect.h"

namespace irpad {

/// What a text in XLA's own syntax is read with.
const DialectRegistry& hloDialects();

}  // namespace irpad
