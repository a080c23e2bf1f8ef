#pragma once

#include "ops/interfaces/placement.h"

namespace irpad::tf {

inline constexpr std::string_view kDevice = "device";
/// The TPU cluster that an op is to join. Clustering renames the key to the second.
inline constexpr std::string_view kTpuReplicate = "_tpu_replicate";
inline constexpr std::string_view kReplicationInfo = "_replication_info";

/// How tf, tf_executor and tf_device say where their ops run.
const PlacementInterface& placementByDeviceAttribute();

}  // namespace irpad::tf
