#pragma once

#include "ops/interfaces/collective.h"
#include "ops/interfaces/execution.h"

namespace irpad {

/// Takes the next turn of a collective, on one device. `combine` is null unless it reduces.
void runCollective(Activation& run, const CollectiveOp& collective, Body combine);

/// How many devices run the module that `op` is in: as it says, or else as many as its collectives name.
DeviceGrid devicesAround(const Operation& op);

}  // namespace irpad
