#include "dialects/sdy/value_shardings.h"

#include "dialects/sdy/checks.h"
#include "formats/mlir/reader.h"
#include "ir/printer.h"

namespace irpad::sdy {
namespace {

using SharedSharding = std::shared_ptr<const Sharding>;

constexpr auto kIgnorePaths = [](Code, ShardingPath) { return Report(); };

/// One place that gives a value's sharding: the attribute, or item `item` of it if it is a list.
struct ShardingSite {
  AttributeSite site;
  size_t item = 0;

  /// Null if there is none.
  ShardingAttr sharding() const {
    const auto list = site.value.dyn_cast_or_null<ShardingListAttr>();
    if (!list) return site.value.dyn_cast_or_null<ShardingAttr>();
    return item < list.shardings().size() ? list.shardings()[item] : ShardingAttr();
  }
  SourceRange range(AttributePlaces& places) const {
    const SourceRange written = places.of(site);
    return site.value.isa<ShardingListAttr>() ? places.item(placeOfList(places, written), item) : written;
  }
};

bool isShardys(const Operation* op) { return op && op->name().starts_with("sdy."); }

ShardingSite siteOfOpResult(const Operation& op, size_t index) {
  for (const std::string_view key : {std::string_view("sharding"), std::string_view("out_sharding"), kOutShardings}) {
    if (const AttributeSite site = isShardys(&op) ? siteOn(op, key) : AttributeSite()) return {site, index};
  }
  return {siteOn(op, kShardingKey), index};
}

ShardingSite siteOfValue(const Value& value) {
  ShardingSite own{siteOfArgument(value, kShardingKey)};
  if (const Operation* op = value.definingOp()) {
    own = siteOfOpResult(*op, value.index());
  } else if (const Operation* owner = value.ownerBlock()->parentOp(); isShardys(owner)) {
    own = {siteOn(*owner, kInShardings), value.index()};
  }
  return own.site ? own : ShardingSite{siteOfResult(value, kShardingKey)};
}

Mesh toMesh(MeshAttr written, std::string_view name) {
  Mesh mesh;
  mesh.name = name;
  for (size_t axis = 0; axis < written.axisNames().size(); ++axis) {
    mesh.axes.push_back({std::string(written.axisNames()[axis]), written.axisSizes()[axis]});
  }
  mesh.deviceIds.assign(written.deviceIds().begin(), written.deviceIds().end());
  return mesh;
}

/// It must have passed `checkAxes`.
Sharding toSharding(ShardingAttr written, MeshAttr writtenMesh, std::shared_ptr<const Mesh> mesh) {
  const auto resolve = [&](AxisRefs axes) {
    std::vector<AxisRef> refs;
    for (const AxisRefAttr axis : axes) refs.push_back(resolveAxis(axis, writtenMesh));
    return refs;
  };
  Sharding sharding{std::move(mesh)};
  for (const DimensionAttr dimension : written.dimensions()) {
    sharding.dimensions.push_back({resolve(dimension.axes()), dimension.isOpen()});
  }
  sharding.replicated = resolve(written.replicated());
  const std::string_view reduction = written.reduction();
  for (const AxisRef ref : resolve(written.unreduced())) {
    sharding.partial.push_back({ref, reduction == "max" ? "maximum" : reduction == "min" ? "minimum" : "sum"});
  }
  return sharding;
}

SharedSharding shardingOfMesh(MeshAttr mesh, SymbolRefAttr name, ShardingScope& scope) {
  return scope.remember(mesh, name.asOpaquePointer(), [&] {
    return std::optional(Sharding{std::make_shared<const Mesh>(toMesh(mesh, name ? name.str() : ""))});
  });
}

SharedSharding readSharding(ShardingAttr written, const Operation& user, ShardingScope& scope) {
  const MeshAttr mesh = written ? findMesh(written, user, scope.symbols()) : MeshAttr();
  if (!mesh) return nullptr;
  const Operation* manualOp = user.parentOp();
  while (manualOp && manualOp->name() != kManualOp) manualOp = manualOp->parentOp();
  return scope.remember(written, manualOp ? manualOp : mesh.asOpaquePointer(), [&]() -> std::optional<Sharding> {
    if (!checkAxes(written, mesh, kIgnorePaths)) return std::nullopt;
    Sharding sharding =
        toSharding(written, mesh, shardingOfMesh(mesh, written.mesh().dyn_cast<SymbolRefAttr>(), scope)->mesh);
    for (const AxisRef ref : sharding.copyingAxes()) {
      if (findManualOwner(user, mesh.axisNames()[ref.axis])) sharding.manual.push_back(ref);
    }
    return sharding;
  });
}

SharedSharding readSite(const ShardingSite& site, ShardingScope& scope) {
  return site.site ? readSharding(site.sharding(), *site.site.op, scope) : nullptr;
}

/// Neighbouring factors of an axis are joined, as Shardy demands.
std::vector<AxisRefAttr> toAttributes(Context& context, const Mesh& mesh, std::span<const AxisRef> refs) {
  std::vector<AxisRefAttr> axes;
  for (size_t index = 0; index < refs.size();) {
    AxisRef ref = refs[index];
    while (++index < refs.size() && refs[index].axis == ref.axis && refs[index].preSize == ref.preSize * ref.size) {
      ref.size *= refs[index].size;
    }
    const int64_t subAxis[] = {ref.preSize, ref.size};
    axes.push_back(
        AxisRefAttr::get(context, mesh.axes[ref.axis].name, ref == mesh.wholeAxis(ref.axis) ? Numbers() : subAxis));
  }
  return axes;
}

ShardingAttr toAttribute(const Sharding& sharding, ShardingAttr before) {
  Context& context = before.context();
  std::vector<DimensionAttr> dimensions;
  for (const Sharding::Dimension& dimension : sharding.dimensions) {
    const bool mayHavePriority = dimension.isOpen || !dimension.axes.empty();
    const int64_t priority =
        mayHavePriority ? before.dimensions()[dimensions.size()].priority() : DimensionAttr::kNoPriority;
    dimensions.push_back(
        DimensionAttr::get(context, toAttributes(context, *sharding.mesh, dimension.axes), dimension.isOpen, priority));
  }
  std::vector<AxisRef> unreduced;
  for (const Sharding::Partial& term : sharding.partial) unreduced.push_back(term.axis);
  return ShardingAttr::get(
      context, before.mesh(), dimensions, toAttributes(context, *sharding.mesh, sharding.replicated),
      toAttributes(context, *sharding.mesh, unreduced), unreduced.empty() ? "" : before.reduction());
}

std::string spellWith(FunctionRef<void(Printer&)> write) {
  std::string text;
  Printer printer(text);
  write(printer);
  return text;
}

class ShardingAttributes final : public ShardingInterface {
 public:
  std::string_view name() const override { return "Shardy"; }
  bool needs(Handle uniqued) const override { return uniqued.isa<ShardingAttr>(); }

  std::optional<ShardedValue> shardingOf(const Value& value, ShardingScope& scope) const override {
    const ShardingSite site = siteOfValue(value);
    SharedSharding sharding = readSite(site, scope);
    if (!sharding) return std::nullopt;
    // The argument of a manual computation is a part of its operand, and the picture is of the whole.
    const Operation& op = *site.site.op;
    const bool isPart = site.site.key == kInShardings && value.index() < op.operands().size();
    const Type type = isPart ? op.operand(value.index()).type() : value.type();
    const auto tensor = type.dyn_cast_or_null<RankedTensorType>();
    if (tensor && !sharding->isMaximal() && tensor.shape().size() != sharding->dimensions.size()) return std::nullopt;
    return shardedTensor(std::move(sharding), type, site.range(scope.places()));
  }

  SharedSharding wantedBy(const OpOperand& use, ShardingScope& scope) const override {
    const Operation& user = use.owner();
    if (!isShardys(&user)) return readSite({siteOfDestination(use, kShardingKey, scope.symbols())}, scope);
    if (const AttributeSite inputs = siteOn(user, kInShardings)) return readSite({inputs, use.index()}, scope);
    return user.regions().empty() && user.results().size() == 1 ? readSite(siteOfOpResult(user, 0), scope) : nullptr;
  }

  SharedSharding spelledBy(Handle written, const Operation& user, ShardingScope& scope) const override {
    if (const auto mesh = written.dyn_cast_or_null<MeshAttr>()) return shardingOfMesh(mesh, {}, scope);
    return readSite({{&user, kShardingKey, written.dyn_cast_or_null<Attribute>()}}, scope);
  }

  std::optional<Sharding> readAlone(Context& context, const LoneSharding& lone) const override {
    if (lone.kind != "sdy") return std::nullopt;
    Diagnostics diagnostics;
    const SourceText meshes(lone.mesh);
    Operation& module = readModule(context, meshes, diagnostics);
    verify(module, meshes, diagnostics);
    const auto written = ShardingAttr::parse(context, lone.text);
    SymbolTables symbols;
    const MeshAttr mesh = written && diagnostics.errorCount() == 0 ? findMesh(written, module, symbols) : MeshAttr();
    if (!mesh || !checkAxes(written, mesh, kIgnorePaths)) return std::nullopt;
    if (!mesh.isMaximal() && written.dimensions().size() != lone.shape.size()) return std::nullopt;
    return toSharding(written, mesh, std::make_shared<const Mesh>(toMesh(mesh, "")));
  }

  size_t maxAxesPerDimension() const override { return kMaxMeshAxes; }

  std::vector<Diagnostic::Edit> respell(const Value& value, const Sharding& wanted,
                                        ShardingScope& scope) const override {
    const ShardingSite site = siteOfValue(value);
    const ShardingAttr before = site.sharding();
    const SourceRange written = site.range(scope.places());
    // An axis that is manual around the value is not the sharding's to use.
    if (written.empty() || wanted.dimensions.size() != before.dimensions().size() ||
        wanted.manual != readSite(site, scope)->manual) {
      return {};
    }
    const ShardingAttr after = toAttribute(wanted, before);
    const std::vector<SourceRange> items = scope.places().items(written);
    // The alias may have other uses, so it is replaced, not changed.
    if (items.size() <= kDimensionsItem) return {{written, after.str()}};

    std::vector<Diagnostic::Edit> edits;
    for (size_t index = 0; index < after.dimensions().size(); ++index) {
      const DimensionAttr dimension = after.dimensions()[index];
      if (dimension == before.dimensions()[index]) continue;
      edits.push_back({scope.places().item(items[kDimensionsItem], index),
                       spellWith([&](Printer& printer) { dimension.writeStripped(printer); })});
    }
    const std::string others = spellWith([&](Printer& printer) { after.writeOtherAxes(printer); });
    if (others != spellWith([&](Printer& printer) { before.writeOtherAxes(printer); })) {
      edits.push_back({{items[kDimensionsItem].end, items.back().end}, others});
    }
    return edits;
  }
};

}  // namespace

const ShardingInterface& shardingsOfValues() {
  static constexpr ShardingAttributes kShardings;
  return kShardings;
}

}  // namespace irpad::sdy
