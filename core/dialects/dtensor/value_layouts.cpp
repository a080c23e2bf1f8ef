#include "dialects/dtensor/value_layouts.h"

#include "dialects/tf_type/attributes.h"
#include "dialects/tf_type/types.h"
#include "ops/function.h"
#include "ops/interfaces/collective.h"

namespace irpad::dtensor {
namespace {

using SharedSharding = std::shared_ptr<const Sharding>;

/// One place that gives a value's layout.
struct LayoutSite {
  AttributeSite site;
  /// Set if the attribute is a list, with an item for each result.
  std::optional<size_t> item = std::nullopt;

  Attribute layout() const { return item ? site.value.cast<ArrayAttr>().elements()[*item] : site.value; }
  SourceRange range(AttributePlaces& places) const {
    return item ? places.item(places.of(site), *item) : places.of(site);
  }
};

Attribute itemFor(const Value& result, std::string_view key) {
  const auto list = result.definingOp()->attribute<ArrayAttr>(key);
  return list && result.index() < list.size() ? list.elements()[result.index()] : Attribute();
}

bool isDTensors(const Operation& op) { return op.name().starts_with("tf.DTensor"); }

const Value* labelledBy(const Operation* op) {
  return op && op->name() == kLayoutOp && !op->operands().empty() ? &op->operand(0) : nullptr;
}

/// The most telling comes first: what defines the value, then the ops that label it.
std::vector<LayoutSite> layoutSites(const Value& value) {
  std::vector<LayoutSite> sites;
  const auto add = [&](const AttributeSite& site) {
    if (site) sites.push_back({site});
  };
  if (const Operation* op = value.definingOp()) {
    if (isDTensors(*op)) add(siteOn(*op, kOutputLayout));
    if (isDTensors(*op) || hasLayoutString(*op)) add(siteOn(*op, "layout"));
    if (itemFor(value, kOpLayouts)) sites.push_back({siteOn(*op, kOpLayouts), value.index()});
  }
  add(siteOfArgument(value, kArgumentLayout));
  for (const OpOperand& use : value.uses()) {
    const Operation& user = use.owner();
    if (isDTensors(user) && use.index() == 0) add(siteOn(user, labelledBy(&user) ? "layout" : kInputLayout));
  }
  if (sites.empty()) add(siteOfResult(value, kDefaultLayout));
  return sites;
}

SharedSharding shardingOfLayout(Attribute written, ShardingScope& scope) {
  if (!written.isa<StringAttr, LayoutAttr>()) return nullptr;
  return scope.remember(written, &kLayoutOp, [&]() -> std::optional<Sharding> {
    std::optional<Layout> layout = readLayout(textOf(written), kIgnoreFaults);
    if (!layout || layout->kind == Layout::Kind::Empty) return std::nullopt;
    return std::move(layout->sharding);
  });
}

/// A mesh alone is taken to hold copies.
SharedSharding shardingOfMesh(Attribute written, ShardingScope& scope) {
  if (!written.isa<StringAttr, MeshAttr>()) return nullptr;
  return scope.remember(written, &kSendOp, [&]() -> std::optional<Sharding> {
    std::optional<Mesh> mesh = readMesh(textOf(written), kIgnoreFaults);
    if (!mesh || mesh->isUnspecified()) return std::nullopt;
    return Sharding{std::make_shared<const Mesh>(std::move(*mesh))};
  });
}

/// The shape of the whole that the IR records. Null if it has none.
tf_type::ShapeAttr recordedGlobalShape(const Value& value) {
  Attribute shape = siteOfArgument(value, kArgumentGlobalShape).value;
  if (const Operation* op = value.definingOp()) {
    shape = labelledBy(op) ? op->attribute("global_shape") : itemFor(value, kOpGlobalShapes);
  }
  const auto found = shape.dyn_cast_or_null<tf_type::ShapeAttr>();
  return found && found.hasRank() ? found : tf_type::ShapeAttr();
}

/// Global shapes are recorded on all ops before SPMD expansion. So an op that lacks one, among ops that have it, was
/// made by the expansion, and its types are those of one device's part.
bool hasLocalType(const Value& value) {
  const Operation* op = value.definingOp();
  if (!op || labelledBy(op) || op->attribute(kOpGlobalShapes)) return false;
  if (op->attribute(kOutputLayout) || collectiveOf(*op).value_or(CollectiveOp()).reduces()) return true;
  const Operation* parent = op->parentOp();
  const DictionaryAttr first = parent ? argumentAttributes(*parent, 0) : DictionaryAttr();
  return parent && (parent->attribute(kOpGlobalShapes) || (first && first.lookup(kArgumentGlobalShape)));
}

std::optional<ShardedValue> describeValue(const Value& value, const SharedSharding& sharding, SourceRange range,
                                          bool isLocal) {
  Type type = laidOutType(value.type());
  if (const auto tensor = type.dyn_cast_or_null<TensorType>()) {
    type = tensor.withElementType(tf_type::dereferencedElementType(tensor));
  }
  std::optional<ShardedValue> sharded = shardedTensor(sharding, type, range);
  if (!sharded) return std::nullopt;
  // That of a resource is the shape of the handle.
  const bool isHandle = laidOutType(value.type()) != value.type();
  if (const tf_type::ShapeAttr recorded = recordedGlobalShape(value); recorded && !isHandle) {
    sharded->shape.emplace(recorded.shape().begin(), recorded.shape().end());
  } else if (sharded->shape && isLocal) {
    for (size_t dimension = 0; dimension < sharded->shape->size(); ++dimension) {
      int64_t& size = (*sharded->shape)[dimension];
      if (size < 0 || __builtin_mul_overflow(size, sharding->tileCount(dimension), &size)) size = kDynamic;
    }
  }
  const bool fits = !sharded->shape || sharding->isMaximal() || sharded->shape->size() == sharding->dimensions.size();
  return fits ? sharded : std::nullopt;
}

std::string_view reductionNoun(std::string_view reduceOp) {
  constexpr std::string_view kNouns[][2] = {{"Mean", "mean"},   {"Min", "minimum"},    {"Max", "maximum"},
                                            {"Mul", "product"}, {"Any", "logical or"}, {"All", "logical and"}};
  for (const auto& [name, noun] : kNouns) {
    if (name == reduceOp) return noun;
  }
  return "sum";
}

/// What a reduction is given: its result's layout, but partial along the axes in which the devices of a group differ.
std::optional<Sharding> shardingBeforeReduction(const Operation& reduction,
                                                std::span<const std::vector<int64_t>> groups, const Sharding& after) {
  const Mesh& mesh = *after.mesh;
  if (groups.empty() || std::ssize(groups) * std::ssize(groups.front()) != mesh.deviceCount()) return std::nullopt;
  HashMap<int64_t, int64_t> positions;
  for (int64_t position = 0; position < mesh.deviceCount(); ++position) positions[mesh.deviceAt(position)] = position;
  std::vector<int64_t> group;
  for (const int64_t member : groups.front()) {
    const auto found = positions.find(member);
    if (found == positions.end()) return std::nullopt;
    group.push_back(found->second);
  }
  Sharding before = after;
  for (uint32_t axis = 0; axis < mesh.axes.size(); ++axis) {
    const AxisRef ref = mesh.wholeAxis(axis);
    const auto differs = [&](int64_t at) { return mesh.coordinate(at, ref) != mesh.coordinate(group.front(), ref); };
    if (std::none_of(group.begin(), group.end(), differs)) continue;
    for (Sharding::Dimension& dimension : before.dimensions) std::erase(dimension.axes, ref);
    before.partial.push_back({ref, reductionNoun(stringValue(reduction.attribute("reduce_op")))});
  }
  return before;
}

SharedSharding shardingOfResult(const Operation& op, ShardingScope& scope) {
  if (op.results().empty()) return nullptr;
  const std::vector<LayoutSite> sites = layoutSites(op.result(0));
  return sites.empty() ? nullptr : shardingOfLayout(sites.front().layout(), scope);
}

std::optional<ShardedValue> partialValue(const Value& value, ShardingScope& scope) {
  if (!value.hasOneUse() || (*value.uses().begin()).index() != 0) return std::nullopt;
  const Operation& user = (*value.uses().begin()).owner();
  const std::optional<CollectiveOp> collective = collectiveOf(user);
  if (!collective || !collective->reduces()) return std::nullopt;
  const SharedSharding after = shardingOfResult(user, scope);
  if (!after) return std::nullopt;
  const SharedSharding before =
      scope.remember({}, &user, [&] { return shardingBeforeReduction(user, collective->groups, *after); });
  return describeValue(value, before, nameRangeOf(user), /*isLocal=*/true);
}

void respellLayout(const LayoutSite& site, const Sharding& wanted, ShardingScope& scope,
                   std::vector<Diagnostic::Edit>& edits) {
  const Attribute attribute = site.layout();
  const SourceRange written = site.range(scope.places());
  const Layout layout = *readLayout(textOf(attribute), kIgnoreFaults);
  if (written.empty() || wanted.dimensions.size() != layout.specs.size()) return;
  const bool isVerbatim = !placeOfPart(scope.text(), written, attribute, layout.specList).empty();
  std::string text(textOf(attribute));
  for (size_t dimension = layout.specs.size(); dimension-- > 0;) {
    if (wanted.dimensions[dimension] == layout.sharding.dimensions[dimension]) continue;
    const auto axes = wanted.axesOf(dimension);
    const std::string spec(axes.empty() ? kUnsharded : wanted.mesh->axes[axes.front().axis].name);
    const SourceRange part = layout.specs[dimension];
    if (isVerbatim) edits.push_back({placeOfPart(scope.text(), written, attribute, part), spec});
    text.replace(part.begin, part.size(), spec);
  }
  if (isVerbatim) return;
  const bool isString = attribute.isa<StringAttr>();
  edits.push_back(
      {written, isString ? StringAttr::get(attribute.context(), text).str() : "#dtensor.layout<" + text + '>'});
}

class Layouts final : public ShardingInterface {
 public:
  std::string_view name() const override { return "DTensor"; }
  bool needs(Handle uniqued) const override {
    return isOneOfKeys(uniqued, {"layout", kInputLayout, kOutputLayout, kOpLayouts, kArgumentLayout, kDefaultLayout});
  }

  std::optional<ShardedValue> shardingOf(const Value& value, ShardingScope& scope) const override {
    const std::vector<LayoutSite> sites = layoutSites(value);
    if (sites.empty()) return partialValue(value, scope);
    const LayoutSite& first = sites.front();
    const bool isLocal = first.site.key == kInputLayout || hasLocalType(value);
    return describeValue(value, shardingOfLayout(first.layout(), scope), first.range(scope.places()), isLocal);
  }

  SharedSharding wantedBy(const OpOperand& use, ShardingScope& scope) const override {
    const Operation& user = use.owner();
    if (use.index() == 0 && (user.name() == kSendOp || user.name() == "tf.CopyToMesh")) {
      if (SharedSharding target = shardingOfLayout(user.attribute("target_layout"), scope)) return target;
      const Attribute mesh = user.attribute(user.name() == kSendOp ? "target_mesh" : "mesh");
      if (SharedSharding target = shardingOfMesh(mesh, scope)) return target;
    }
    if (use.index() == 0 && (isDTensors(user) || hasLayoutString(user) || user.name() == "tf.RelayoutLike")) {
      return shardingOfResult(user, scope);
    }
    return shardingOfLayout(siteOfDestination(use, kDefaultLayout, scope.symbols()).value, scope);
  }

  SharedSharding spelledBy(Handle written, const Operation& /*user*/, ShardingScope& scope) const override {
    const auto attribute = written.dyn_cast_or_null<Attribute>();
    if (SharedSharding layout = shardingOfLayout(attribute, scope)) return layout;
    // Any device's name would pass for a mesh.
    const bool isMesh = attribute.isa<MeshAttr>() || stringValue(attribute).find('|') != std::string_view::npos;
    return isMesh ? shardingOfMesh(attribute, scope) : nullptr;
  }

  std::optional<Sharding> readAlone(Context& /*context*/, const LoneSharding& lone) const override {
    if (lone.kind != "dtensor") return std::nullopt;
    std::optional<Layout> layout = readLayout(lone.text, kIgnoreFaults);
    if (!layout || layout->kind == Layout::Kind::Empty || !checkShape(*layout, lone.shape, kIgnoreFaults)) {
      return std::nullopt;
    }
    return std::move(layout->sharding);
  }

  /// A value and the result of the op that labels it are one tensor, so all that agree on its layout change together.
  std::vector<Diagnostic::Edit> respell(const Value& value, const Sharding& wanted,
                                        ShardingScope& scope) const override {
    std::vector<LayoutSite> sites = layoutSites(value);
    if (sites.empty()) return {};
    const Attribute current = sites.front().layout();
    if (const Value* labelled = labelledBy(value.definingOp())) {
      for (const LayoutSite& site : layoutSites(*labelled)) {
        if (site.site.op != value.definingOp()) sites.push_back(site);
      }
    }
    std::vector<Diagnostic::Edit> edits;
    for (const LayoutSite& site : sites) {
      if (textOf(site.layout()) == textOf(current)) respellLayout(site, wanted, scope, edits);
    }
    return edits;
  }
};

}  // namespace

bool hasLayoutString(const Operation& op) { return op.name() == "tf.Relayout" || op.name() == "tf.CopyToMesh"; }

const ShardingInterface& layoutsOfValues() {
  static constexpr Layouts kLayouts;
  return kLayouts;
}

}  // namespace irpad::dtensor
