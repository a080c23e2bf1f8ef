#pragma once

// The built-in kinds of types and attributes, under the names by which `irdl.base "!builtin.integer"` knows them.

#include "ops/dialect.h"

namespace irpad::irdl {

/// Visits each name, with its `!` or `#`.
void forEachKindName(const DialectRegistry& registry, FunctionRef<void(std::string_view name)> visit);
/// A type counts as an attribute too, of the kind `#builtin.type`.
bool isOfNamedKind(Handle handle, std::string_view name);
/// Completes "must be …": "an integer type".
std::string describeNamedKind(std::string_view name);

}  // namespace irpad::irdl
