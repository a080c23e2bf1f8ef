#pragma once

// Finds the sharded values that the page asks about, and changes them.

#include "ide/edits/splices.h"
#include "views/sharding/sharding_picture.h"

namespace irpad {

/// A sharded value in a list, or a mesh.
struct ShardingEntry {
  /// `Value::id`. Nothing for a mesh.
  std::optional<uint32_t> value;
  /// Selecting this offset selects it, or its op.
  uint32_t offset = 0;
  std::string name;
  /// The kind of its op without the dialect, or "argument". For a mesh, what is on it.
  std::string detail;
  /// The function that it is in. May be empty.
  std::string scope;
  /// "[batch, *]", or for a mesh "batch=2 × model=4".
  std::string label;
  /// See `ShardingPicture`.
  std::string communication;
  bool isInferred = false;
};

struct ShardingSurvey {
  std::vector<ShardingEntry> meshes;
  /// The first of the `matchCount` that match the filter, in text order.
  std::vector<ShardingEntry> values;
  uint32_t matchCount = 0;
  /// Scalars are left out, unless their shardings are written.
  uint32_t valueCount = 0;
  uint32_t inferredCount = 0;
  ShardingStops stops;
  /// The first value that is cut into tiles.
  std::optional<ShardingEntry> firstSplit;
};

ShardingSurvey surveyShardings(Document& document, const std::string& filter, uint32_t limit);

struct SelectedSharding {
  ShardingPicture picture;
  /// The first of the op's sharded values, if it has several.
  std::vector<ShardingEntry> siblings;
  /// The first of the calls or uses in which the value is made, if it is not split alike in all.
  std::vector<std::string> runs;
};

/// Of the op at `offset`: the sharded value `preferred`, else the one that the cursor is on, else its first; with none,
/// a mesh or a sharding that its attributes spell. Nothing if it has neither. `run` is an index into `runs`.
std::optional<SelectedSharding> shardingAt(Document& document, uint32_t offset, std::optional<uint32_t> preferred,
                                           uint32_t run = 0);

/// For the Attributes view: the document's attribute or type `id` as it is used nearest `cursor`, or else `scratch`.
std::optional<ShardingPicture> shardingOfAttribute(Document& document, std::optional<std::string> scratch, uint32_t id,
                                                   uint32_t cursor);

/// The names of the arguments and results that go with an argument: see `Blame`.
std::vector<std::string> listCompanions(Document& document, uint32_t value);

/// Splits a dimension of a value in the way of `DimensionRecord::choices[choice]`.
EditPlan reshard(Document& document, uint32_t value, uint32_t dimension, uint32_t choice, bool withCompanions);

struct Resharding {
  Splices splices;
  /// The value's sharding afterwards.
  std::string label;
  /// Empty unless the change cannot be made.
  std::string refusal;
};

/// The same in byte offsets.
Resharding planResharding(Document& document, uint32_t value, uint32_t dimension, uint32_t choice, bool withCompanions);

}  // namespace irpad
