#include "dialects/sdy/checks.h"

#include "builtin/types.h"
#include "formats/mlir/short_forms.h"

namespace irpad::sdy {
namespace {

constexpr Code kUnknownAxis = "sharding-unknown-axis"_code;
constexpr size_t kMeshPath[] = {0};
constexpr size_t kDimensionsPath[] = {kDimensionsItem};

/// Visits each axis that a sharding names, with the one before it in its list, for as long as `holds` is true.
bool allAxes(ShardingAttr sharding, FunctionRef<bool(AxisRefAttr axis, AxisRefAttr before, ShardingPath)> holds) {
  const auto allIn = [&](AxisRefs axes, std::vector<size_t> path) {
    path.push_back(0);
    for (size_t index = 0; index < axes.size(); path.back() = ++index) {
      if (!holds(axes[index], index > 0 ? axes[index - 1] : AxisRefAttr(), path)) return false;
    }
    return true;
  };
  for (size_t index = 0; index < sharding.dimensions().size(); ++index) {
    if (!allIn(sharding.dimensions()[index].axes(), {kDimensionsItem, index})) return false;
  }
  return allIn(sharding.replicated(), {kDimensionsItem + 1}) &&
         allIn(sharding.unreduced(), {kDimensionsItem + (sharding.replicated().empty() ? 1 : 2)});
}

/// `written` is what the report marks, which is more than a name where an alias hides the name.
void offerNearestAxis(Report report, std::string_view written, MeshAttr mesh) {
  if (written.size() < 2 || !written.starts_with('"') || !written.ends_with('"')) return;
  NearestName nearest(written.substr(1, written.size() - 2));
  for (const std::string_view name : mesh.axisNames()) nearest.consider(name);
  if (!nearest.best().empty()) report.replaceWith(StringAttr::get(mesh.context(), nearest.best()).str());
}

bool saysNothing(ShardingAttr sharding) {
  return sharding.dimensions().empty() && sharding.replicated().empty() && sharding.unreduced().empty();
}

/// True if a mesh op could not be read as far as its name, and so might be the one that is missed.
bool hasNamelessMesh(const Operation& module) {
  if (module.regions().empty() || module.region(0).empty()) return false;
  for (const Operation& op : module.region(0).front()->operations()) {
    if (op.name() == kMeshOp && !symbolName(op)) return true;
    // Meshes come first, and the search must not take long.
    if (!op.regions().empty()) break;
  }
  return false;
}

}  // namespace

constinit const Constraint kShardingConstraint = constraints::stripped<ShardingAttr>("a '#sdy.sharding'");

bool checkAxisIsInMesh(AxisRefAttr axis, MeshAttr mesh, ReportAxis fault) {
  const std::optional<uint32_t> index = mesh.findAxis(axis.name());
  if (!index) {
    const Report report = fault(kUnknownAxis) << "the mesh has no axis " << spellAxis(axis);
    std::string_view separator = ", only ";
    for (const std::string_view name : mesh.axisNames()) {
      report << std::exchange(separator, ", ") << '"' << abbreviated(name, 40) << '"';
    }
    return false;
  }
  if (!axis.isSubAxis()) return true;
  const int64_t whole = mesh.axisSizes()[*index];
  if (whole % axis.size() != 0 || whole / axis.size() % axis.preSize() != 0) {
    return fault("sharding-sub-axis"_code) << spellAxis(axis) << " is not a factor of its axis: " << axis.preSize()
                                           << " × " << axis.size() << " does not divide " << whole;
  }
  return axis.size() != whole || fault("sharding-not-canonical"_code)
                                     << spellAxis(axis) << " is the whole axis, so it is written by name alone";
}

bool checkNeighbours(AxisRefAttr before, AxisRefAttr axis, MeshAttr mesh, bool isSet, ReportAxis fault) {
  const AxisRef first = resolveAxis(before, mesh);
  const AxisRef second = resolveAxis(axis, mesh);
  if (first.axis == second.axis && first.end() == second.preSize) {
    return fault("sharding-not-canonical"_code)
           << spellAxis(before) << " and " << spellAxis(axis) << " must be written as one axis";
  }
  if (!isSet || first <= second) return true;
  return fault("sharding-not-canonical"_code)
         << spellAxis(axis) << " must come before " << spellAxis(before) << ", as it does in the mesh";
}

bool checkUnused(AxisRefAttr axis, AxisRef resolved, Axes& used, ReportAxis fault) {
  for (const AxisRef earlier : used) {
    if (!earlier.overlaps(resolved)) continue;
    return fault("sharding-axis-reused"_code) << (earlier == resolved ? "" : "part of ") << spellAxis(axis)
                                              << " is used twice, but an axis can do only one thing";
  }
  used.push_back(resolved);
  return true;
}

bool checkAxes(ShardingAttr sharding, MeshAttr mesh, ReportPath report) {
  if (mesh.isMaximal() && !saysNothing(sharding)) {
    return report("sharding-rank"_code, kDimensionsPath)
           << "this mesh is one device, so a sharding on it is just '[]', whatever the tensor's rank";
  }
  for (size_t index = 0; index < sharding.dimensions().size(); ++index) {
    const DimensionAttr dimension = sharding.dimensions()[index];
    if (dimension.axes().empty() && !dimension.isOpen() && dimension.priority() != DimensionAttr::kNoPriority) {
      return report("sharding-not-canonical"_code, std::array{kDimensionsItem, index})
             << "a closed dimension with no axes has nothing to propagate, so it cannot have a priority";
    }
  }
  std::vector<AxisRef> used;
  return allAxes(sharding, [&](AxisRefAttr axis, AxisRefAttr before, ShardingPath path) -> bool {
    const auto fault = [&](Code code) { return report(code, path); };
    return checkAxisIsInMesh(axis, mesh, fault) && checkUnused(axis, resolveAxis(axis, mesh), used, fault) &&
           (!before || checkNeighbours(before, axis, mesh, path[0] != kDimensionsItem, fault));
  });
}

bool checkType(ShardingAttr sharding, MeshAttr mesh, Type type, ReportPath report) {
  if (!type || type.isPoisoned() || mesh.isMaximal()) return true;
  if (const auto tuple = type.dyn_cast<TupleType>()) {
    if (tuple.types().size() != 1) {
      return report("sharding-count"_code, {}) << "a sharding is for one tensor, but this one is for " << type;
    }
    type = tuple.types().front();
  }
  // A type that has no definition here may well have a shape. A token is known to have none.
  if (const auto opaque = type.dyn_cast<OpaqueType>(); opaque && opaque.body() != "token") return true;
  const auto shaped = type.dyn_cast<ShapedType>();
  if (!shaped) {
    return saysNothing(sharding) || report("sharding-rank"_code, kDimensionsPath)
                                        << type << " has no dimensions, so its sharding is just '[]'";
  }
  if (!shaped.hasRank())
    return report("sharding-rank"_code, {}) << type << " has no rank, so it cannot have a sharding";
  if (sharding.dimensions().size() == shaped.shape().size()) return true;
  return explainRank(report("sharding-rank"_code, kDimensionsPath), sharding.dimensions().size(),
                     shaped.shape().size());
}

SourceRange ShardingVerifier::placeInList(const AttributeSite& site, size_t index, ShardingPath path) {
  const SourceRange item = places_.item(placeOfList(places_, places_.of(site)), index);
  return item.empty() ? places_.of(site) : placeOfPart(item, path);
}

SourceRange ShardingVerifier::placeOfPart(SourceRange sharding, ShardingPath path) {
  std::vector<SourceRange> items = places_.items(sharding);
  // The last two items may be written in either order.
  if (items.size() == 4 && items[2].of(places_.text()).starts_with("unreduced")) std::swap(items[2], items[3]);
  if (path.empty() || path[0] >= items.size()) return sharding.empty() ? nameRangeOf(op_) : sharding;
  return places_.nearest(items[path[0]], path.subspan(1));
}

bool ShardingVerifier::verifySharding(ShardingAttr sharding, Type type, FunctionRef<SourceRange()> locate) {
  const MeshAttr mesh = findMesh(sharding, op_, verifier_.symbols());
  const auto report = [&](Code code, ShardingPath path) {
    const SourceRange part = placeOfPart(locate(), path);
    const Report made = verifier_.errorAt(code, op_, part);
    if (code.name == kUnknownAxis.name) offerNearestAxis(made, part.of(places_.text()), mesh);
    return made;
  };
  if (!mesh) {
    const Operation* module = moduleAround(op_);
    // A dump of one function leaves out the meshes that stand beside it.
    if (module && sourceOf(*module).isPartial) return true;
    if (!module || findMeshOp(sharding, op_, verifier_.symbols()) || hasNamelessMesh(*module)) return false;
    return report("undefined-symbol"_code, kMeshPath) << "the module has no 'sdy.mesh' named " << sharding.mesh();
  }
  // An op that is read loosely has no type, or a stand-in, where its text does not make the type evident.
  if (sourceOf(op_).isLoose && !type.isa<RankedTensorType>()) type = {};
  return checkAxes(sharding, mesh, report) && checkType(sharding, mesh, type, report) &&
         allAxes(sharding, [&](AxisRefAttr axis, AxisRefAttr, ShardingPath path) -> bool {
           const Operation* owner = findManualOwner(op_, axis.name());
           if (!owner) return true;
           return report("sharding-manual-axes"_code, path)
                      .note(sourceOf(*owner).find(kManualAxes).value, "made manual here")
                  << spellAxis(axis) << " is manual here, so each device already has a tensor of its own along it";
         });
}

bool ShardingVerifier::verifyOne(const AttributeSite& site, Type type) {
  const auto locate = [&] { return places_.of(site); };
  if (const auto sharding = site.value.dyn_cast<ShardingAttr>()) return verifySharding(sharding, type, locate);
  return verifier_.error("attribute-constraint"_code, op_, locate())
         << "needs a '#sdy.sharding' for an argument or a result, but has " << site.value;
}

bool ShardingVerifier::verifyList(const AttributeSite& site, std::span<const Type> types, std::string_view noun) {
  const auto list = site.value.dyn_cast<ShardingListAttr>();
  if (!list) {
    const auto lone = site.value.dyn_cast<ShardingAttr>();
    // In a form that is not understood, the dictionary may belong to an argument of the op.
    if (lone && sourceOf(op_).isLoose && (!op_.regions().empty() || op_.results().empty())) return true;
    const Report report = verifier_.error("attribute-constraint"_code, op_, site.key)
                          << "needs a '#sdy.sharding_per_value', with a sharding for each " << noun << ", but has "
                          << site.value;
    if (!lone || types.size() != 1 || places_.of(site).empty()) return report;
    return report.fix("Make it a list of one", places_.of(site),
                      ShardingListAttr::get(op_.context(), {&lone, 1}).str());
  }
  const auto shardings = list.shardings();
  // An op with no results may still say where it runs.
  const bool placesTheOp = types.empty() && shardings.size() == 1 && saysNothing(shardings.front());
  if (!placesTheOp && shardings.size() != types.size()) {
    return verifier_.error("sharding-count"_code, op_, site.key)
           << "has " << counted(std::ssize(types), noun) << ", but " << counted(std::ssize(shardings), "sharding");
  }
  bool isSound = true;
  for (size_t index = 0; index < shardings.size(); ++index) {
    isSound &= verifySharding(shardings[index], placesTheOp ? Type() : types[index],
                              [&] { return placeInList(site, index, {}); });
  }
  return isSound;
}

}  // namespace irpad::sdy
