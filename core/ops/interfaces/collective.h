#pragma once

// Ops by which devices exchange tensors.

#include <vector>

#include "ir/operation.h"
#include "ops/op_definition.h"

namespace irpad {

/// What one op has the devices do.
struct CollectiveOp {
  /// As HLO spells it: "all-gather", "all-reduce", "all-to-all", "reduce-scatter", "collective-permute" or
  /// "collective-broadcast".
  std::string_view kind;
  /// Each group works apart from the others. None if all devices are one group, or if the op does not list them.
  std::vector<std::vector<int64_t>> groups = {};
  /// Of a permutation: who sends, and who receives.
  std::vector<std::pair<int64_t, int64_t>> pairs = {};
  /// What those numbers count. A device runs one partition of one replica.
  enum class Ids : uint8_t { Replicas, Partitions, Devices } ids = Ids::Devices;
  /// The dimension along which a device cuts up what it has, and the one along which it joins what it gets.
  std::optional<int64_t> splitDimension = {};
  std::optional<int64_t> joinedDimension = {};
  /// With `Ids::Replicas`: true if a group has all partitions of its replicas, and not one group each partition.
  bool spansPartitions = false;
  /// True if all this is enough to run it.
  bool isComplete = false;

  /// True if the devices' elements are combined, and not only moved.
  bool reduces() const { return kind == "all-reduce" || kind == "reduce-scatter"; }
};

/// Nothing unless the op is well formed, and its definition says that it is one.
inline std::optional<CollectiveOp> collectiveOf(const Operation& op) {
  if (!op.isWellFormed() || !op.definition()->collective) return std::nullopt;
  return op.definition()->collective(op);
}

}  // namespace irpad
