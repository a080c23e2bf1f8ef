#pragma once

// One sharded tensor, as the page draws it and the package lists it. Sizes are doubles, and negative if unknown.

#include "ide/edits/attribute_edits.h"
#include "views/sharding/sharding_reasons.h"

namespace irpad {

/// A larger mesh gets its sentence and its figures, but no devices.
inline constexpr int64_t kMaxDrawnDevices = 1024;

struct MeshAxisRecord {
  std::string name;
  double size = 1;
  /// "splits rows", "copies"
  std::string role;
};

struct DimensionRecord {
  /// "rows"
  std::string name;
  double size = -1;
  double localSize = -1;
  double tileCount = 1;
  /// Where each tile starts, and the last one stops. Empty if the size is unknown or nothing is drawn.
  std::vector<double> edges;
  /// The ways to split it, in words. It is split the way of number `chosen`, and can be changed if there are others.
  std::vector<std::string> choices;
  uint32_t chosen = 0;
};

struct ShardingPicture {
  /// `Value::id`. Nothing for an attribute on its own.
  std::optional<uint32_t> value;
  std::string name;
  /// "DTensor". Empty for a sharding that no text has.
  std::string notation;
  std::string elementType;
  std::string sentence;
  /// What its op does to its operand to get it this way. May be empty.
  std::string communication;
  /// Where the sharding is written. May be empty.
  TextRange range;
  /// True if propagation has worked out some of it.
  bool isInferred = false;
  /// For all that is not just as it is written.
  std::vector<ShardingReason> reasons;
  /// False for a mesh on its own.
  bool hasTensor = true;
  bool hasRank = true;
  std::vector<DimensionRecord> dimensions;
  double bytesPerDevice = -1;
  double replicationFactor = 1;
  /// How many devices' terms must be combined to get the value. 1 unless it is partial.
  double termCount = 1;

  std::string meshName;
  std::vector<MeshAxisRecord> axes;
  /// 0 if it is not known.
  double deviceCount = 0;
  // By position in the mesh. The names may be missing.
  std::vector<double> deviceIds;
  std::vector<std::string> deviceNames;
  /// The tile that each device holds, counted in row-major order.
  std::vector<uint32_t> tiles;
};

/// All but what only a value has.
ShardingPicture drawSharding(const ShardedValue& sharded, bool isEditable);
/// What `DimensionRecord::choices` stand for.
std::vector<std::vector<AxisRef>> axisChoices(const ShardedValue& sharded, size_t dimension);

/// For each device: its id, then a start and a stop for each dimension. Empty if the sharding is not valid for the
/// shape, or if that would be more than a few million numbers.
std::vector<double> listTiles(const LoneSharding& lone);

}  // namespace irpad
