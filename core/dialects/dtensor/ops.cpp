#include "dialects/dtensor/ops.h"

#include <map>

#include "builtin/integer_lists.h"
#include "dialects/tf_type/attributes.h"
#include "dialects/tf_type/constraints.h"
#include "dialects/tf_type/types.h"
#include "ops/builtin_constraints.h"
#include "ops/interfaces/collective.h"
#include "ops/interfaces/execution.h"
#include "ops/verifier.h"

namespace irpad::dtensor {
namespace {

using tf_type::kShapeAttr;

constexpr Constraint kLayoutAttr{"a '#dtensor.layout'", constraints::is<LayoutAttr>};
constexpr Constraint kMeshAttr{"a '#dtensor.mesh'", constraints::is<MeshAttr>};

constexpr std::string_view kReductions[] = {R"("Add")", R"("Mean")", R"("Min")", R"("Max")",
                                            R"("Mul")", R"("Any")",  R"("All")"};
constexpr Constraint kReductionAttr{.test = constraints::isListedString, .spellings = kReductions};

/// One of an op's layouts, which knows where its parts are written.
struct OpLayout {
  OpLayout(OpVerifier& opVerifier, const Operation& owner, std::string_view key)
      : verifier(opVerifier),
        op(owner),
        attribute(owner.attribute<LayoutAttr>(key)),
        written(sourceOf(owner).find(key).value),
        layout(attribute.layout()) {}

  size_t rank() const { return layout.specs.size(); }
  std::string_view spec(size_t dimension) const { return layout.specs[dimension].of(attribute.text()); }
  bool splits(size_t dimension) const { return spec(dimension) != kUnsharded; }
  SourceRange place(SourceRange part) const {
    const SourceRange exact = placeOfPart(verifier.text(), written, attribute, part);
    return exact.empty() ? written : exact;
  }
  Report error(Code code, SourceRange part) const { return verifier.error(code, op, place(part)); }
  /// As a `ReportPart`.
  Report operator()(Code code, SourceRange part) const {
    return error(code, part) << "has a layout that does not fit: ";
  }

  OpVerifier& verifier;
  const Operation& op;
  LayoutAttr attribute;
  SourceRange written;
  Layout layout;
};

void verifyLayoutOp(OpVerifier& verifier, const Operation& op) {
  const Type type = op.operand(0).type();
  if (!tf_type::areCastCompatible(type, op.result(0).type())) {
    verifier.error("type-mismatch"_code, op, sourceOf(op).signature)
        << "only labels its operand, so its result must be " << type << " too, but is " << op.result(0).type();
    return;
  }
  const Type inner = laidOutType(type);
  const auto tensor = (inner ? inner : type).dyn_cast<RankedTensorType>();
  const OpLayout own(verifier, op, "layout");
  if (tensor) checkShape(own.layout, tensor.shape(), own);
}

/// The types are those of one device's part, before and after.
void verifyLocalShapes(const OpLayout& input, const OpLayout& output) {
  const Operation& op = input.op;
  const auto before = op.operand(0).type().dyn_cast<RankedTensorType>();
  const auto after = op.result(0).type().dyn_cast<RankedTensorType>();
  if (!before || !checkRank(input.layout, before.shape(), input)) return;
  if (!after || !checkRank(output.layout, after.shape(), output)) return;
  for (size_t dimension = 0; dimension < input.rank(); ++dimension) {
    int64_t whole = before.shape()[dimension];
    if (whole == kDynamic || __builtin_mul_overflow(whole, input.layout.sharding.tileCount(dimension), &whole))
      continue;
    const int64_t expected = whole / output.layout.sharding.tileCount(dimension);
    if (expected == after.shape()[dimension]) continue;
    input.verifier.error("sharding-local-shape"_code, op, sourceOf(op).signature)
        << "gives each device's part the size " << expected << " in dimension " << dimension << ", but its result is "
        << after;
    return;
  }
}

/// `coarse` may only leave out splits that `fine` has.
bool verifyOnlyDrops(const OpLayout& fine, const OpLayout& coarse, std::string_view rule) {
  for (size_t dimension = 0; dimension < fine.rank(); ++dimension) {
    if (!coarse.splits(dimension) || coarse.spec(dimension) == fine.spec(dimension)) continue;
    return (coarse.error("dtensor-collective"_code, coarse.layout.specs[dimension])
            << rule << ", but dimension " << dimension << " is " << inQuotes(coarse.spec(dimension)) << " here and "
            << inQuotes(fine.spec(dimension)) << " in its other layout")
        .note(fine.place(fine.layout.specs[dimension]), "the other layout");
  }
  return true;
}

bool verifyGathers(const OpLayout& input, const OpLayout& output) {
  return verifyOnlyDrops(input, output, "can only undo splits");
}

bool verifyScatters(const OpLayout& input, const OpLayout& output) {
  return verifyOnlyDrops(output, input, "can only add splits");
}

bool verifyExchanges(const OpLayout& input, const OpLayout& output) {
  std::vector<std::string_view> undone;
  std::vector<std::string_view> added;
  for (size_t dimension = 0; dimension < input.rank(); ++dimension) {
    if (input.splits(dimension) && !output.splits(dimension)) undone.push_back(input.spec(dimension));
    if (output.splits(dimension) && !input.splits(dimension)) added.push_back(output.spec(dimension));
  }
  if (undone.size() == 1 && undone == added) return true;
  return output.error("dtensor-collective"_code, output.layout.specList)
         << "must move exactly one mesh dimension from one dimension of the tensor to another";
}

template <bool (*VerifyChange)(const OpLayout&, const OpLayout&)>
void verifyCollective(OpVerifier& verifier, const Operation& op) {
  const OpLayout input(verifier, op, kInputLayout);
  const OpLayout output(verifier, op, kOutputLayout);
  if (input.rank() != output.rank()) {
    (output.error("sharding-rank"_code, output.layout.specList)
     << "has an output layout of " << counted(static_cast<int64_t>(output.rank()), "dimension")
     << ", but an input layout of " << input.rank())
        .note(input.place(input.layout.specList), "the input layout");
  } else if (VerifyChange(input, output)) {
    verifyLocalShapes(input, output);
  }
}

/// Its groups and its dimension are constant operands, which it may lack.
CollectiveOp reductionOf(const Operation& op, std::string_view kind) {
  const auto constant = [&](size_t index) {
    const Operation* source = index < op.operands().size() ? op.operand(index).definingOp() : nullptr;
    return source ? source->attribute("value") : Attribute();
  };
  const std::vector<int64_t> dimension = integersIn(constant(2));
  return {.kind = kind,
          .groups = rowsIn(constant(1)),
          .splitDimension = dimension.size() == 1 ? std::optional(dimension[0]) : std::nullopt};
}

/// A group is the devices that differ only along the axes whose splits are undone, in the order of their tiles.
CollectiveOp gatherOf(const Operation& op) {
  constexpr int64_t kMaxListedDevices = 512;
  CollectiveOp gather{"all-gather"};
  const Layout before = op.attribute<LayoutAttr>(kInputLayout).layout();
  const Layout after = op.attribute<LayoutAttr>(kOutputLayout).layout();
  if (!before.hasRank() || !after.hasRank() || before.sharding.mesh->deviceCount() > kMaxListedDevices) return gather;
  const Mesh& mesh = *before.sharding.mesh;
  std::map<int64_t, std::map<int64_t, int64_t>> tilesByFirstMember;
  for (int64_t position = 0; position < mesh.deviceCount(); ++position) {
    int64_t first = position;
    int64_t tile = 0;
    for (size_t dimension = 0; dimension < before.specs.size(); ++dimension) {
      if (!after.sharding.axesOf(dimension).empty()) continue;
      for (const AxisRef axis : before.sharding.axesOf(dimension)) {
        first -= mesh.coordinate(position, axis) * mesh.stride(axis);
        tile = tile * axis.size + mesh.coordinate(position, axis);
      }
    }
    tilesByFirstMember[first][tile] = mesh.deviceAt(position);
  }
  for (const auto& [first, tiles] : tilesByFirstMember) {
    std::vector<int64_t>& group = gather.groups.emplace_back();
    for (const auto& [tile, device] : tiles) group.push_back(device);
  }
  return gather;
}

}  // namespace

Type laidOutType(Type type) {
  const auto handle =
      type ? elementTypeOrSelf(type).dyn_cast_or_null<tf_type::TypeWithSubtypes>() : tf_type::TypeWithSubtypes();
  if (!handle) return type;
  return handle.subtypes().size() == 1 ? Type(handle.subtypes().front()) : Type();
}

void defineOps(FunctionRef<void(OpDefinition)> add) {
  using namespace constraints;
  const ValueDefinition input{"input", &kTensor};
  const ValueDefinition output{"output", &kTensor};
  const ValueDefinition groups{"group_assignment", &tf_type::kI32Tensor};

  add({
      .name = kLayoutOp,
      .summary = "Says how a tensor is split over a mesh. It computes nothing.",
      .operands = {input},
      .results = {output},
      .attributes = {{"layout", &kLayoutAttr}, {"global_shape", &kShapeAttr}},
      .verify = verifyLayoutOp,
      .execute = handOn,
  });
  const auto addCollective = [&](std::string_view name, std::string_view summary, OpCheck verify,
                                 decltype(OpDefinition::collective) collective) {
    add({
        .name = name,
        .summary = summary,
        .traits = Trait::Pure,
        .operands = {input},
        .results = {output},
        .attributes = {{kInputLayout, &kLayoutAttr}, {kOutputLayout, &kLayoutAttr}},
        .verify = verify,
        .collective = collective,
    });
  };
  addCollective("tf.DTensorAllGather", "Joins the devices' parts, so that each holds a larger one.",
                verifyCollective<verifyGathers>, gatherOf);
  addCollective("tf.DTensorAllScatter", "Keeps a smaller part on each device. Nothing is sent.",
                verifyCollective<verifyScatters>, nullptr);
  addCollective("tf.DTensorAllToAll", "Exchanges parts, so that a mesh dimension splits another dimension than before.",
                verifyCollective<verifyExchanges>, [](const Operation&) { return CollectiveOp{"all-to-all"}; });

  // A TensorFlow without DTensor can read the others, and checks nothing of them. So they are only advice.
  const std::vector<AttributeDefinition> reduction{{"reduce_op", &kReductionAttr}, {"device_type", &kStringAttr}};
  add({
      .name = "tf.DTensorAllReduce",
      .summary = "Combines the tensors of each group of devices, and gives all of them the result.",
      .traits = Trait::Pure | Trait::Advisory,
      .operands = {input, groups},
      .results = {output},
      .attributes = reduction,
      .collective = [](const Operation& op) { return reductionOf(op, "all-reduce"); },
  });
  add({
      .name = "tf.DTensorReduceScatter",
      .summary = "Combines the tensors of each group of devices, and gives each of them a part of the result.",
      .traits = Trait::Pure | Trait::Advisory,
      .operands = {input, groups, {"scatter_dimension", &tf_type::kI32Tensor}},
      .results = {output},
      .attributes = reduction,
      .collective = [](const Operation& op) { return reductionOf(op, "reduce-scatter"); },
  });
  constexpr auto kOptional = AttributeDefinition::Presence::Optional;
  add({
      .name = kSendOp,
      .summary = "Sends a tensor to another mesh, under a key.",
      .traits = Trait::Advisory,
      .operands = {input},
      .attributes = {{"key", &kStringAttr},
                     {"target_mesh", &kMeshAttr, kOptional},
                     {"target_layout", &kLayoutAttr, kOptional}},
  });
  add({
      .name = "tf.DTensorRecv",
      .summary = "Waits for the tensor that another mesh sends under a key.",
      .traits = Trait::Advisory,
      .results = {output},
      .attributes = {{"key", &kStringAttr},
                     {"shape", &kShapeAttr},
                     {"mesh", &kMeshAttr, kOptional},
                     {"layout", &kLayoutAttr, kOptional}},
  });
  add({
      .name = "tf.DTensorRestoreV2",
      .summary = "Reads tensors from a checkpoint, each in a given layout.",
      .traits = Trait::Advisory,
      .operands = {{"prefix"}, {"tensor_names"}, {"shape_and_slices"}},
      .results = {{"tensors", nullptr, Arity::Variadic}},
      .attributes = {{"input_shapes", &kArrayAttr}, {"input_layouts", &kArrayAttr}},
  });
  add({
      .name = "tf.DTensorSetGlobalTPUArray",
      .summary = "Tells a host how the TPUs of the whole system are connected.",
      .traits = Trait::Advisory,
      .operands = {{"topology"}},
  });
}

}  // namespace irpad::dtensor
