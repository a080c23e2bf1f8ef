#pragma once

#include "ops/interfaces/runtime.h"

namespace irpad {

/// Ops that are compiled together for an accelerator.
struct Cluster {
  std::string_view name;
  /// 0 if no op says.
  uint32_t replicas = 0;
  std::vector<const Operation*> compiled;
  /// Those that run on the host instead.
  std::vector<const Operation*> outside;
};

/// In the order of their first ops.
std::vector<Cluster> findClusters(Operation& root, const Runtime& runtime);

}  // namespace irpad
