#pragma once

#include "ops/interfaces/sharding.h"
#include "ops/verifier.h"

namespace irpad::hlo {

inline constexpr std::string_view kSharding = "sharding";

/// Holds the instruction's sharding to its shape.
void checkSharding(OpVerifier& verifier, const Operation& op);

/// True once XLA has partitioned the module, so that each shape in it is that of one device's part.
bool isPartitioned(const Operation& module);

const ShardingInterface& hloSharding();

}  // namespace irpad::hlo
