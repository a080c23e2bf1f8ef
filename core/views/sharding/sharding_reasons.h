#pragma once

// Why a value is split as it is: the path of each axis back to the sharding that the text has.

#include "analysis/sharding/sharding_flow.h"
#include "document/value_address.h"

namespace irpad {

/// A place in the text, and what happens there.
struct ShardingStep {
  std::string text;
  TextRange range;
  /// 0 for a step that stands for several which are left out.
  uint32_t line = 0;
};

struct ShardingReason {
  /// "Rows split over data, as is written on %arg0."
  std::string sentence;
  /// From the written sharding to the value.
  std::vector<ShardingStep> steps;
};

/// One for each axis that was propagated to the tensor, or else one that says why none was. None if all is written.
std::vector<ShardingReason> explainSharding(Document& document, TensorId tensor);
/// The first `limit` of the ops through which nothing is propagated, and how many there are.
struct ShardingStops {
  std::vector<ShardingStep> listed;
  uint32_t count = 0;
};
ShardingStops listShardingStops(Document& document, uint32_t limit);
/// Nothing unless the sharding of a result of the op at `offset` is unknown because propagation stops.
std::optional<ShardingReason> unknownShardingAt(Document& document, uint32_t offset);

/// What `doc.sharding` and `doc.explainSharding` answer.
struct ShardingAnswer {
  /// By dimension. Nothing if the sharding is not known.
  std::optional<std::vector<std::vector<std::string>>> axes;
  bool isInferred = false;
  std::vector<ShardingReason> reasons;
};

/// Nothing if there is no such value. The result of a function is what it returns.
std::optional<ShardingAnswer> shardingOfValue(Document& document, const ValueAddress& address, bool explains);

}  // namespace irpad
