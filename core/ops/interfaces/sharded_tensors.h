#pragma once

// What the notations that shard builtin tensors have in common.

#include "builtin/shaped_types.h"
#include "ops/interfaces/sharding.h"

namespace irpad {

/// A mesh beyond these is refused, which keeps arithmetic on positions in range and its checks quick.
inline constexpr size_t kMaxMeshAxes = 64;
inline constexpr int64_t kMaxMeshDevices = INT32_MAX;

/// How the reader of a notation reports. `part` is within the text that it was given, and empty for all of it.
using ReportPart = FunctionRef<Report(Code code, SourceRange part)>;
/// For a reader whose faults are of no interest.
inline constexpr auto kIgnoreFaults = [](Code, SourceRange) { return Report(); };

/// Runs `check` on the value of a string, and turns its first report into a warning inside the literal. If escapes or
/// an alias hide the place, it marks all that is written and offers no fix. `locate` is called only after a fault.
void warnInString(Diagnostics& diagnostics, std::string_view source, std::string_view value,
                  FunctionRef<SourceRange()> locate, FunctionRef<void(ReportPart)> check);

/// The product of positive sizes. Nothing if they are beyond the limits.
std::optional<int64_t> meshSize(std::span<const int64_t> sizes);
/// Ends a report of `limit-mesh`.
Report explainMeshLimit(Report report);
/// Ends a report of `sharding-rank`.
Report explainRank(Report report, size_t written, size_t rank);

/// `sharding` as that of a value of `type`, which is taken for the type of the whole. Nothing if `sharding` is null,
/// or has more dimensions than the type.
std::optional<ShardedValue> shardedTensor(std::shared_ptr<const Sharding> sharding, Type type, SourceRange range);

}  // namespace irpad
