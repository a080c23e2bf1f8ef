#pragma once

// Whether a sharding fits its mesh, its tensor and the ops around it.

#include "dialects/sdy/conversions.h"
#include "dialects/sdy/sites.h"
#include "ops/constraint.h"
#include "ops/interfaces/sharded_tensors.h"
#include "ops/verifier.h"

namespace irpad::sdy {

/// A '#sdy.sharding', which an op's syntax spells without that name.
extern const Constraint kShardingConstraint;
inline constexpr Constraint kShaped{"a shaped type, such as a tensor", constraints::is<ShapedType>};

/// A part of a sharding, as the places of list items: `{1, 0, 2}` is the third axis of the first dimension.
using ShardingPath = std::span<const size_t>;
inline constexpr size_t kDimensionsItem = 1;
using ReportPath = FunctionRef<Report(Code code, ShardingPath path)>;
inline constexpr auto kIgnorePaths = [](Code, ShardingPath) { return Report(); };

// The rules of any list of axes.

using ReportAxis = FunctionRef<Report(Code code)>;
bool checkAxisIsInMesh(AxisRefAttr axis, MeshAttr mesh, ReportAxis fault);
/// Shardy allows one spelling for each sharding, so that equal shardings are equal attributes.
bool checkNeighbours(AxisRefAttr before, AxisRefAttr axis, MeshAttr mesh, bool isSet, ReportAxis fault);
/// Adds it to those that are `used`.
bool checkUnused(AxisRefAttr axis, AxisRef resolved, Axes& used, ReportAxis fault);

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

}  // namespace irpad::sdy
