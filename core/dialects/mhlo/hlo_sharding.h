#pragma once

// XLA's shardings, as its text and its protocol buffers spell them.
//
//     sharding ::= single | `{` single,* `}`
//     single   ::= `{` (`replicated` | `manual` | `unreduced` | `unknown` | `maximal device=` n | tiles) extra* `}`
//     tiles    ::= `devices=[` n,+ `]` (n,+ | `<=[` n,+ `]` (`T(` n,+ `)`)?) last?
//     last     ::= `last_tile_dim_replicate` | `last_tile_dims={` (`replicated` | `manual` | `unreduced`),* `}`
//     extra    ::= `metadata={` … `}` | `shard_as` n | `shard_like` n

#include "ops/interfaces/sharded_tensors.h"

namespace irpad::mhlo {

/// That of one tensor. Its ranges are within the text that it was read from, and empty if that was binary.
struct HloSharding {
  enum class Kind : uint8_t { Replicated, Maximal, Tiled, Manual, Unreduced, Unknown };

  Kind kind = Kind::Unknown;
  /// The shape of the grid of devices: a size for each dimension of the tensor, then one for each of `subgroups`.
  std::vector<int64_t> grid;
  /// What the last dimensions of the grid do.
  std::vector<Kind> subgroups;
  /// The devices that fill the grid, unless they are an iota.
  std::vector<int64_t> devices;
  /// The devices are 0, 1, 2, … in this shape, transposed by `permutation`.
  std::vector<int64_t> iota;
  std::vector<int64_t> permutation;

  /// All but the braces and the extras.
  SourceRange range;
  SourceRange gridRange;
  SourceRange devicesRange;

  size_t rank() const { return grid.size() - subgroups.size(); }
  /// False if it puts no demand on a tensor's rank or on the number of devices.
  bool splitsOrMixes() const;
};

struct HloShardings {
  bool isTuple = false;
  /// Just one unless it is a tuple.
  std::vector<HloSharding> leaves;
};

/// Nothing after a report. Also nothing, in silence, for what may be right but is not understood here.
std::optional<HloShardings> readHloShardings(std::string_view text, ReportPart report);
/// For a serialized `OpSharding`, which is how TensorFlow's TPU passes write one. The leaves are not yet checked.
std::optional<HloShardings> decodeHloShardings(std::string_view bytes);
std::string encodeHloSharding(const HloSharding& sharding);

/// `deviceCount` is 0 if it is not known.
bool checkDeviceCount(const HloSharding& sharding, int64_t deviceCount, ReportPart report);
bool checkRank(const HloSharding& sharding, size_t rank, ReportPart report);

}  // namespace irpad::mhlo
