#include "dialects/sdy/propagation_hooks.h"

#include "builtin/numbers.h"
#include "builtin/shaped_types.h"
#include "dialects/sdy/conversions.h"
#include "dialects/sdy/embedded_shardings.h"
#include "ops/function.h"
#include "ops/op_definition.h"

namespace irpad::sdy {
namespace {

ShardingRole manualRole(const Operation& op, SymbolTables& symbols) {
  if (op.region(0).front()->arguments().size() != op.operands().size()) return {};
  CommonMesh common;
  for (const std::string_view key : {kInShardings, kOutShardings}) {
    for (const ShardingAttr sharding : op.attribute<ShardingListAttr>(key).shardings()) {
      if (const MeshAttr mesh = findMesh(sharding, op, symbols)) common.add(mesh);
    }
  }
  ShardingRole role{ShardingRole::Kind::Manual};
  for (uint32_t axis = 0; common.mesh() && axis < common.mesh().axisNames().size(); ++axis) {
    if (op.attribute<ManualAxesAttr>(kManualAxes).contains(common.mesh().axisNames()[axis])) {
      role.manualAxes.push_back({axis, 1, common.mesh().axisSizes()[axis]});
    }
  }
  return role;
}

class AttributeWriter {
 public:
  AttributeWriter(Operation& op, SymbolTables& symbols) : op_(op), symbols_(symbols) {}

  void writeSignature(std::string_view list, std::span<const Sharding* const> shardings) {
    std::vector<Attribute> values;
    for (const Sharding* sharding : shardings) values.push_back(sharding ? spell(*sharding) : Attribute());
    setSignatureAttributes(op_, list, kShardingKey, values);
  }

  /// A list has a sharding for every value, so one that is not known and was not written is left open.
  void writeList(std::string_view key, std::span<const Sharding* const> shardings, std::span<const Type> types) {
    const auto known =
        std::find_if(shardings.begin(), shardings.end(), [](const Sharding* one) { return one != nullptr; });
    const auto lacksRank = [](Type type) { return type.isa<TupleType, UnrankedTensorType>(); };
    if (known == shardings.end() || std::any_of(types.begin(), types.end(), lacksRank)) return;
    std::vector<ShardingAttr> items;
    for (size_t index = 0; index < types.size(); ++index) {
      const ShardingAttr before = ShardingSite{siteOn(op_, key), index}.sharding();
      const auto shaped = types[index].dyn_cast<ShapedType>();
      const Sharding open{(*known)->mesh,
                          std::vector(shaped ? shaped.shape().size() : 0, Sharding::Dimension{.isOpen = true})};
      items.push_back(shardings[index] ? spell(*shardings[index]) : before ? before : spell(open));
    }
    op_.setAttribute(key, ShardingListAttr::get(op_.context(), items));
  }

  ShardingAttr spell(const Sharding& sharding) { return toAttribute(sharding, meshOf(*sharding.mesh)); }

 private:
  /// Its symbol, if the module has it under that name.
  Attribute meshOf(const Mesh& mesh) {
    Context& context = op_.context();
    if (const auto name = SymbolRefAttr::parse(context, mesh.name)) {
      const Operation* found = symbols_.resolve(op_, name);
      if (found && found->name() == kMeshOp) return name;
    }
    std::vector<std::string_view> names;
    std::vector<int64_t> sizes;
    for (const Mesh::Axis& axis : mesh.axes) {
      names.push_back(axis.name);
      sizes.push_back(axis.size);
    }
    return MeshAttr::get(context, names, sizes, mesh.deviceIds);
  }

  Operation& op_;
  SymbolTables& symbols_;
};

}  // namespace

ShardingRole propagationRole(const Operation& op, SymbolTables& symbols) {
  using Kind = ShardingRole::Kind;
  if (!isShardys(&op)) return {isEmbeddedConstraint(op) ? Kind::Constraint : Kind::None};
  if (!op.isWellFormed()) return {};
  const std::string_view name = op.name();
  if (name == kConstraintOp) return {Kind::Constraint};
  if (name == kManualOp) return manualRole(op, symbols);
  if (name == kGroupOp) return {.kind = Kind::Group, .group = op.attribute<IntegerAttr>(kGroupId).toInt64()};
  if (name == kBarrierOp)
    return {Kind::Barrier, static_cast<Passage>(op.attribute<IntegerAttr>(kAllowedDirection).toInt64())};
  if (name == kEdgeOp) return {Kind::Barrier, Passage::Both};
  if (name == kReshardOp) return {Kind::Barrier};
  return {op.definition()->findAttribute(kOutSharding) ? Kind::Collective : Kind::None};
}

void writeShardings(Operation& op, const ShardingsOfOp& shardings, SymbolTables& symbols) {
  // A mesh that XLA's notation implies has no names to write.
  const auto isImplied = [](const Sharding* sharding) { return sharding && sharding->mesh->isImplied; };
  if (std::any_of(shardings.arguments.begin(), shardings.arguments.end(), isImplied) ||
      std::any_of(shardings.results.begin(), shardings.results.end(), isImplied)) {
    return;
  }
  AttributeWriter writer(op, symbols);
  if (op.hasTrait(Trait::Function)) {
    writer.writeSignature(kArgumentAttributes, shardings.arguments);
    writer.writeSignature(kResultAttributes, shardings.results);
    return;
  }
  if (op.name() == kManualOp || op.name() == kNamedOp)
    writer.writeList(kInShardings, shardings.arguments, typesOf(op.operands()));
  if (op.results().empty()) return;
  const std::string_view key = ownSite(op.result(0)).key;
  if (key == kShardingKey || key == kOutShardings)
    return writer.writeList(key, shardings.results, typesOf(op.results()));
  if (key != kOutSharding && shardings.results.front()) op.setAttribute(key, writer.spell(*shardings.results.front()));
}

}  // namespace irpad::sdy
