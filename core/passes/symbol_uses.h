#pragma once

// Who refers to a symbol. Text that cannot be seen into counts as a reference to each symbol that it names.

#include "ops/pass.h"
#include "ops/symbols.h"

namespace irpad {

/// The body of the function that `op` simply calls. Null if it is no call, or one by an op of another dialect than the
/// function's, which means more than to run it.
const Region* calledBodyOf(const Operation& op, SymbolTables& symbols);

/// The symbols of `table` that are referred to by something other than such a call.
HashSet<const Operation*> findEscapingSymbols(const Operation& table, const PassRun& run);

/// Erases the private symbols in `table` that nothing live refers to, of those that `mayGo`.
void eraseUnusedSymbols(Operation& table, const PassRun& run, FunctionRef<bool(const Operation&)> mayGo);

}  // namespace irpad
