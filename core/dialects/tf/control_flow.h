#pragma once

#include "dialects/tf/op_table.h"

namespace irpad::tf {

/// If `op` calls functions or has regions, gives it what the table cannot say of them.
void addControlFlow(TableDefinition& op);

}  // namespace irpad::tf
