#pragma once

#include "ops/dialect.h"

namespace irpad {

/// Every dialect that irpad defines for MLIR's syntax.
const DialectRegistry& allDialects();
/// The dialects of each syntax, MLIR's first. They are kept apart, as `cf.yield` need not mean the same in two of them.
std::span<const DialectRegistry* const> allRegistries();
/// Those of the syntax that has the name `syntax`, else of the one that recognises `text`, else MLIR's.
const DialectRegistry& dialectsFor(std::string_view text, std::string_view syntax);

}  // namespace irpad
