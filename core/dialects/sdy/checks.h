#pragma once

// Whether a sharding fits its mesh, its tensor and the ops around it.

#include "dialects/sdy/attributes.h"
#include "ops/interfaces/sharded_tensors.h"
#include "ops/verifier.h"

namespace irpad::sdy {

inline constexpr std::string_view kShardingKey = "sdy.sharding";
inline constexpr std::string_view kMeshOp = "sdy.mesh";
inline constexpr std::string_view kManualOp = "sdy.manual_computation";
inline constexpr std::string_view kInShardings = "in_shardings";
inline constexpr std::string_view kOutShardings = "out_shardings";
inline constexpr std::string_view kManualAxes = "manual_axes";

/// Null if the sharding names a mesh that the module around `user` does not have.
MeshAttr findMesh(ShardingAttr sharding, const Operation& user, SymbolTables& symbols);
/// The nearest manual computation around `op` in which devices differ along that axis. Null if there is none.
const Operation* findManualOwner(const Operation& op, std::string_view axis);
/// The axis must be in the mesh.
AxisRef resolveAxis(AxisRefAttr axis, MeshAttr mesh);

/// A part of a sharding, as the places of list items: `{1, 0, 2}` is the third axis of the first dimension.
using ShardingPath = std::span<const size_t>;
inline constexpr size_t kDimensionsItem = 1;
using ReportPath = FunctionRef<Report(Code code, ShardingPath path)>;

/// What can be told from the mesh alone.
bool checkAxes(ShardingAttr sharding, MeshAttr mesh, ReportPath report);
/// A null `type` fits any sharding.
bool checkType(ShardingAttr sharding, MeshAttr mesh, Type type, ReportPath report);

/// Checks the shardings of one op.
class ShardingVerifier {
 public:
  ShardingVerifier(OpVerifier& verifier, const Operation& op)
      : verifier_(verifier), op_(op), places_(verifier.text()) {}

  bool verifyOne(const AttributeSite& site, Type type);
  /// `noun` is what each type belongs to.
  bool verifyList(const AttributeSite& site, std::span<const Type> types, std::string_view noun);
  /// Where a part of item `index` of a list is, or the nearest thing to it.
  SourceRange placeInList(const AttributeSite& site, size_t index, ShardingPath path);

 private:
  SourceRange placeOfPart(SourceRange sharding, ShardingPath path);
  bool verifySharding(ShardingAttr sharding, Type type, FunctionRef<SourceRange()> locate);

  OpVerifier& verifier_;
  const Operation& op_;
  AttributePlaces places_;
};

/// Where the list of a `ShardingListAttr` is, when the attribute is at `written`.
SourceRange placeOfList(AttributePlaces& places, SourceRange written);

}  // namespace irpad::sdy
