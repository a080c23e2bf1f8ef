#pragma once

// What PIR's well-known attributes tell the views.

#include "ops/dialect.h"

namespace irpad::pir {

/// From `place`, `exec_backend`, `kernel_key` and allocated types.
const PlacementInterface& pirPlacement();
/// From `stop_gradient` and `persistable`.
const MarkInterface& pirMarks();
/// From `op_dist_attr` and distributed types.
const ShardingInterface& pirSharding();
/// From its types of tensor, and its numbers.
const ShapeInterface& pirShapes();

}  // namespace irpad::pir
