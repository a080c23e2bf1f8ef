#include "dialects/sdy/ops.h"

#include "dialects/sdy/manual_execution.h"
#include "dialects/stablehlo/syntax.h"
#include "formats/mlir/short_forms.h"
#include "ops/interfaces/control_flow.h"
#include "ops/value_list.h"

namespace irpad::sdy {
namespace {

constexpr std::string_view kReturnOp = "sdy.return";
constexpr auto kOptional = AttributeDefinition::Presence::Optional;

using constraints::stripped;

constexpr Constraint kMesh = stripped<MeshAttr>("a '#sdy.mesh'");
constexpr Constraint kShardingList = stripped<ShardingListAttr>("a '#sdy.sharding_per_value'");
constexpr Constraint kAxisNames = stripped<ManualAxesAttr>("a '#sdy<manual_axes{…}>'");
constexpr Constraint kSized{"a shaped type whose sizes are all known",
                            [](ShapedType type) { return type.hasStaticShape(); }};
constexpr Constraint kSizedTensor{"a tensor whose sizes are all known",
                                  [](RankedTensorType type) { return type.hasStaticShape(); }};

constexpr std::string_view kDirectionWords[] = {"NONE", "FORWARD", "BACKWARD", "BOTH"};
constexpr Enumeration kDirections{"a direction of propagation", kDirectionWords};
constexpr Constraint kDirection = constraints::numbered<kDirections, 32>("a direction of propagation");

void verifyOwnSharding(OpVerifier& verifier, const Operation& op) {
  if (const AttributeSite site = siteOn(op, "sharding"))
    ShardingVerifier(verifier, op).verifyOne(site, op.result(0).type());
}

void verifyDataFlowEdge(OpVerifier& verifier, const Operation& op) {
  const Value& input = op.operand(0);
  const Operation* producer = input.definingOp();
  const auto fault = [&] { return verifier.error("data-flow-edge"_code, op, rangeOf(op.operands()[0])); };
  if (!input.hasOneUse() && !input.isUndefined()) {
    fault() << "takes the place of its operand, so nothing else may use that";
  } else if (isShardys(producer) && producer->definition() && producer->regions().empty()) {
    fault() << "cannot take the result of " << inQuotes(producer->name()) << ", which has its own place for a sharding";
  } else {
    verifyOwnSharding(verifier, op);
  }
}

void verifyBarrier(OpVerifier& verifier, const Operation& op) {
  if (kDirectionWords[op.attribute<IntegerAttr>(kAllowedDirection).toInt64()] != "BOTH") return;
  verifier.error("attribute-constraint"_code, op, kAllowedDirection)
      << "would stop nothing if it allowed both directions";
}

void verifyNamed(OpVerifier& verifier, const Operation& op) {
  const Block& body = *op.region(0).front();
  const ValueList returned{body.back()->operands(), "operand", "its return", nameRangeOf(*body.back())};
  if (!verifySameTypes(verifier, "entry-arguments"_code, op, {op.operands(), "operand"},
                       {body.arguments(), "argument", "its body"}) ||
      !verifySameTypes(verifier, "yield-mismatch"_code, op, {op.results(), "result"}, returned)) {
    return;
  }
  ShardingVerifier shardings(verifier, op);
  if (const AttributeSite site = siteOn(op, kInShardings))
    shardings.verifyList(site, typesOf(op.operands()), "operand");
  if (const AttributeSite site = siteOn(op, kOutShardings)) shardings.verifyList(site, typesOf(op.results()), "result");
}

/// Holds the types outside a manual computation against those inside, which are the parts that the manual axes leave.
class ManualVerifier {
 public:
  ManualVerifier(OpVerifier& verifier, const Operation& op)
      : verifier_(verifier), op_(op), shardings_(verifier, op), manual_(op.attribute<ManualAxesAttr>(kManualAxes)) {}

  void verify() {
    for (const std::string_view axis : manual_.names()) {
      const Operation* owner = findManualOwner(op_, axis);
      if (!owner) continue;
      fault().note(sourceOf(*owner).find(kManualAxes).value, "made manual here")
          << "makes " << inQuotes(axis) << " manual, but it is manual here already";
      return;
    }
    const Block& body = *op_.region(0).front();
    if (!verifySide(kInShardings, {op_.operands(), "operand"}, {body.arguments(), "argument", "its body"}) ||
        !verifySide(kOutShardings, {op_.results(), "result"},
                    {body.back()->operands(), "operand", "its return", nameRangeOf(*body.back())})) {
      return;
    }
    for (const std::string_view axis : manual_.names()) {
      if (!common_.mesh() || common_.mesh().findAxis(axis)) continue;
      verifier_.error("sharding-unknown-axis"_code, op_, kManualAxes)
          << "makes " << inQuotes(axis) << " manual, but the mesh has no such axis";
      return;
    }
  }

 private:
  Report fault() { return verifier_.error("sharding-manual-axes"_code, op_, kManualAxes); }

  bool verifySide(std::string_view key, const ValueList& outside, const ValueList& inside) {
    const AttributeSite site = siteOn(op_, key);
    std::vector<Type> types(outside.size);
    for (size_t index = 0; index < outside.size; ++index) types[index] = outside[index].type;
    if (!shardings_.verifyList(site, types, outside.noun) ||
        !verifySameTypes(verifier_, "sharding-count"_code, op_, outside, inside, {ListRule::anyTypes})) {
      return false;
    }
    for (size_t index = 0; index < types.size(); ++index) {
      if (!verifyValue(site, index, types[index], inside[index])) return false;
    }
    return true;
  }

  bool verifyValue(const AttributeSite& site, size_t index, Type whole, ValueList::Item part) {
    const ShardingAttr sharding = site.value.cast<ShardingListAttr>().shardings()[index];
    const MeshAttr mesh = findMesh(sharding, op_, verifier_.symbols());
    if (!mesh) return true;
    const auto faultAt = [&](Code code, ShardingPath path) {
      return verifier_.error(code, op_, shardings_.placeInList(site, index, path));
    };
    if (!common_.add(mesh) && !manual_.names().empty()) {
      return faultAt("sharding-manual-axes"_code, {}) << "has manual axes, so all its shardings must be on one mesh";
    }
    const auto tensor = whole.dyn_cast<ShapedType>();
    if (!tensor || !tensor.hasRank() || mesh.isMaximal()) return true;

    std::vector<int64_t> shape(tensor.shape().begin(), tensor.shape().end());
    for (size_t dimension = 0; dimension < shape.size(); ++dimension) {
      const AxisRefs axes = sharding.dimensions()[dimension].axes();
      int64_t parts = 1;
      for (size_t at = 0; at < axes.size(); ++at) {
        if (!manual_.contains(axes[at].name())) continue;
        if (at > 0 && !manual_.contains(axes[at - 1].name())) {
          return faultAt("sharding-manual-axes"_code, std::array{kDimensionsItem, dimension, at})
                 << "must cut a dimension by its manual axes first, but " << inQuotes(axes[at].name()) << " follows "
                 << inQuotes(axes[at - 1].name()) << ", which is not manual";
        }
        parts *= resolveAxis(axes[at], mesh).size;
      }
      if (shape[dimension] == kDynamic) continue;
      if (shape[dimension] % parts != 0) {
        return faultAt("sharding-indivisible"_code, std::array{kDimensionsItem, dimension})
               << "cannot cut dimension " << dimension << ", of size " << shape[dimension] << ", into " << parts
               << " equal parts";
      }
      shape[dimension] /= parts;
    }
    const Type expected = RankedTensorType::get(op_.context(), shape, tensor.elementType());
    if (part.type == expected || part.type.isPoisoned()) return true;
    return verifier_.error("sharding-local-shape"_code, op_, part.range)
               .note(shardings_.placeInList(site, index, {}), "the sharding")
           << "leaves each device " << expected << " of " << whole << ", but its body has " << part.type;
  }

  OpVerifier& verifier_;
  const Operation& op_;
  ShardingVerifier shardings_;
  ManualAxesAttr manual_;
  CommonMesh common_;
};

}  // namespace

void defineOps(FunctionRef<void(OpDefinition)> add) {
  add({
      .name = kMeshOp,
      .summary = "Arranges devices as a grid with named axes, for shardings to refer to.",
      .traits = Trait::Symbol,
      .attributes = {{kSymbolName, &constraints::kBareSymbol}, {"mesh", &kMesh}},
      .parents = {"builtin.module"},
      .syntax = "$sym_name `=` $mesh attr-dict",
  });
  const auto addReshard = [&](std::string_view name, std::string_view summary, Trait traits) {
    add({
        .name = name,
        .summary = summary,
        .traits = traits,
        .operands = {{.name = "input", .typeFrom = "result"}},
        .results = {{"result", &kShaped}},
        .attributes = {{"sharding", &kShardingConstraint}},
        .syntax = "$input $sharding attr-dict `:` type($result)",
        .verify = verifyOwnSharding,
        .execute = handOn,
    });
  };
  addReshard(kConstraintOp, "Asks the compiler to have a tensor split this way here.", Trait::None);
  addReshard(kReshardOp, "Moves a tensor's parts between devices, so that it is split this way.", Trait::Pure);
  add({
      .name = kEdgeOp,
      .summary = "Holds the one sharding of values that flow into each other, such as those that a loop carries.",
      .operands = {{.name = "input", .typeFrom = "result"}},
      .results = {{"result", &kSized}},
      .attributes = {{"sharding", &kShardingConstraint, kOptional}},
      .syntax = "$input (`sharding` `` `=` `` $sharding^)? attr-dict `:` type($result)",
      .verify = verifyDataFlowEdge,
      .execute = handOn,
  });
  add({
      .name = kBarrierOp,
      .summary = "Hands its operand on, but lets shardings propagate through it in one direction at most.",
      .traits = Trait::Pure,
      .operands = {{"input", &constraints::kRankedTensor}},
      .results = {{.name = "result", .typeFrom = "input"}},
      .attributes = {{kAllowedDirection, &kDirection}},
      .syntax = "$input `allowed_direction` `` `=` `` $allowed_direction attr-dict `:` type($input)",
      .verify = verifyBarrier,
      .execute = handOn,
  });
  add({
      .name = kGroupOp,
      .summary = "Puts a tensor in a group, whose members are all split alike.",
      .operands = {{"input", &constraints::kRankedTensor}},
      .attributes = {{kGroupId, &constraints::kBareI64}},
      .syntax = "$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)",
      .execute = handOn,
  });
  add({
      .name = "sdy.constant",
      .summary = "A constant tensor that is never merged with its equals, so that each can be split in its own way.",
      .traits = Trait::Constant,
      .results = {{.name = "output", .constraint = &kSizedTensor, .typeFrom = "value"}},
      .attributes = {{"value", &constraints::kElementsAttr}},
      .read = stablehlo::readConstant,
      .write = stablehlo::writeConstant,
  });
  add({
      .name = kNamedOp,
      .summary = "Runs its body once, as a call would. Shardings propagate through it as if it were inlined.",
      .traits = Trait::SingleBlock | Trait::IsolatedFromAbove | Trait::PureIfBodyIs,
      .operands = {{"operands", nullptr, Arity::Variadic}},
      .results = {{"results", nullptr, Arity::Variadic}},
      .attributes = {{"name", &constraints::kBareString},
                     {kInShardings, &kShardingList, kOptional},
                     {kOutShardings, &kShardingList, kOptional}},
      .regions = {{"body", Arity::One, 1, 1}},
      .terminator = kReturnOp,
      .syntax = "`` `<` $name `>` `` `(` $operands `)` (`in_shardings` `` `=` `` $in_shardings^)? "
                "(`out_shardings` `` `=` `` $out_shardings^)? ` ` `(` arguments($body) `)` explicit($body) attr-dict "
                "`:` functional-type($operands, $results)",
      .verify = verifyNamed,
      .controlFlow =
          [](const Operation& op) {
            return ControlFlow{.bodies = {op.region(0)}, .arguments = op.operands(), .results = op.results()};
          },
  });
  add({
      .name = kManualOp,
      .summary = "Runs its body on each device's own part of its operands, along the manual axes.",
      .traits = Trait::SingleBlock | Trait::IsolatedFromAbove | Trait::PureIfBodyIs,
      .operands = {{"tensors", nullptr, Arity::Variadic}},
      .results = {{"results", nullptr, Arity::Variadic}},
      .attributes = {{kInShardings, &kShardingList}, {kOutShardings, &kShardingList}, {kManualAxes, &kAxisNames}},
      .regions = {{"body", Arity::One, 1, 1}},
      .terminator = kReturnOp,
      .syntax = "`(` $tensors `)` `in_shardings` `` `=` `` $in_shardings `out_shardings` `` `=` `` $out_shardings "
                "`manual_axes` `` `=` `` $manual_axes ` ` `(` arguments($body) `)` explicit($body) attr-dict "
                "`:` functional-type($tensors, $results)",
      .verify = [](OpVerifier& verifier, const Operation& op) { ManualVerifier(verifier, op).verify(); },
      .execute = runManualComputation,
  });
  add({
      .name = kReturnOp,
      .summary = "Ends a region, and hands its operands to the op around it.",
      .traits = Trait::Terminator | Trait::Pure,
      .operands = {{"results", nullptr, Arity::Variadic}},
      .syntax = "attr-dict ($results^ `:` type($results))?",
  });
}

}  // namespace irpad::sdy
