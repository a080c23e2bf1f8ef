#pragma once

#include "ir/operation.h"
#include "ops/dialect.h"

namespace irpad::irdl {

/// Adds to `registry` the dialects that the IRDL in `module` defines. The module must be verified, with `diagnostics`
/// as the outcome, and must outlive the registry. What cannot be loaded is added to them. A definition that has an
/// error accepts anything, so that the rest are still of use while one is being typed.
void loadDialects(Operation& module, const SourceText& source, Diagnostics& diagnostics, DialectRegistry& registry);

}  // namespace irpad::irdl
