#pragma once

// What Shardy's ops are to propagation, and where its findings are written. See `ShardingInterface`.

#include "ops/interfaces/sharding.h"

namespace irpad::sdy {

ShardingRole propagationRole(const Operation& op, SymbolTables& symbols);
void writeShardings(Operation& op, const ShardingsOfOp& shardings, SymbolTables& symbols);

}  // namespace irpad::sdy
