#include "ops/interfaces/sharding.h"

#include "dialects/pir/interfaces.h"
#include "dialects/pir/ops.h"
#include "dialects/pir/text.h"
#include "support/sort.h"

namespace irpad::pir {
namespace {

OperationDistAttribute distOf(const Operation* op) {
  return op ? op->attribute<OperationDistAttribute>(OperationDistAttribute::kKey) : OperationDistAttribute();
}

TensorDistAttribute entryAt(std::span<const Attribute> entries, size_t index) {
  return index < entries.size() ? entries[index].dyn_cast<TensorDistAttribute>() : TensorDistAttribute();
}

/// Its type says, or else the op that defines it. Null if neither does.
TensorDistAttribute distributionOf(const Value& value) {
  if (const auto type = value.type().dyn_cast<DistTensorType>()) return type.distribution();
  const OperationDistAttribute dist = distOf(value.definingOp());
  return dist ? entryAt(dist.results(), value.index()) : TensorDistAttribute();
}

/// The old spelling leaves the mesh, or just its process ids, to the op.
ProcessMeshAttribute fullestMesh(TensorDistAttribute dist, const Operation* op) {
  const ProcessMeshAttribute own = dist.mesh();
  if (!distOf(op) || (own && own.hasIds())) return own;
  const Integers shape = distOf(op).mesh().shape();
  return !own || std::equal(shape.begin(), shape.end(), own.shape().begin(), own.shape().end()) ? distOf(op).mesh()
                                                                                                : own;
}

/// By dimension, the mesh axes that split it. Only placements can name several for one.
std::vector<std::vector<int64_t>> splittingAxes(TensorDistAttribute dist) {
  std::vector<std::vector<int64_t>> axes(dist.dimsMapping().size());
  const auto placements = dist.placements();
  const auto orderOf = [&](int64_t axis) { return placementNumber(placements[axis], "shard_order"); };
  bool isOrdered = false;
  for (size_t axis = 0; axis < placements.size(); ++axis) {
    const int64_t dimension = placementNumber(placements[axis], "dim").value_or(-1);
    if (dimension >= 0 && dimension < static_cast<int64_t>(axes.size())) axes[dimension].push_back(axis);
    isOrdered |= orderOf(axis).has_value();
  }
  for (size_t dimension = 0; dimension < axes.size(); ++dimension) {
    std::vector<int64_t>& own = axes[dimension];
    stableSort(own.begin(), own.end(), [&](int64_t a, int64_t b) { return orderOf(a) < orderOf(b); });
    const int64_t mapped = dist.dimsMapping()[dimension];
    if (!isOrdered) own.assign(mapped == -1 ? 0 : 1, mapped);
  }
  return axes;
}

std::optional<Sharding> toSharding(TensorDistAttribute dist, ProcessMeshAttribute processes) {
  if (!processes || processes.shape().empty()) return std::nullopt;
  const auto mesh = std::make_shared<Mesh>();
  for (const int64_t size : processes.shape()) {
    if (size == 0) return std::nullopt;
    mesh->axes.push_back({"", size});
  }
  const Integers ids = processes.processIds();
  const auto isInPlace = [&](const int64_t& id) { return id == &id - ids.data(); };
  if (!std::all_of(ids.begin(), ids.end(), isInPlace)) mesh->deviceIds.assign(ids.begin(), ids.end());

  Sharding sharding{mesh};
  std::vector<bool> isUsed(mesh->axes.size());
  const auto claim = [&](int64_t axis) {
    if (axis < 0 || axis >= static_cast<int64_t>(isUsed.size()) || isUsed[axis]) return false;
    isUsed[axis] = true;
    return true;
  };
  for (const std::vector<int64_t>& axes : splittingAxes(dist)) {
    Sharding::Dimension& dimension = sharding.dimensions.emplace_back();
    for (const int64_t axis : axes) {
      if (!claim(axis)) return std::nullopt;
      dimension.axes.push_back(mesh->wholeAxis(axis));
    }
  }
  for (const auto& [axis, reduction] : dist.partial()) {
    if (!claim(axis)) return std::nullopt;
    sharding.partial.push_back({mesh->wholeAxis(axis), Reduction::all()[reduction].noun});
  }
  return sharding;
}

std::shared_ptr<const Sharding> shardingFor(TensorDistAttribute dist, const Operation* op, ShardingScope& scope) {
  if (!dist) return nullptr;
  const ProcessMeshAttribute mesh = fullestMesh(dist, op);
  return scope.remember(dist, mesh.asOpaquePointer(), [&] { return toSharding(dist, mesh); });
}

/// `dist`, in its own spelling, with the axes of `wanted`.
TensorDistAttribute respelled(TensorDistAttribute dist, const Sharding& wanted) {
  std::vector<int64_t> mapping(dist.dimsMapping().size(), -1);
  for (size_t dimension = 0; dimension < mapping.size(); ++dimension) {
    if (!wanted.axesOf(dimension).empty()) mapping[dimension] = wanted.axesOf(dimension).front().axis;
  }
  std::vector<PartialAxis> partial(dist.partial().begin(), dist.partial().end());
  std::erase_if(partial, [&](PartialAxis each) { return std::count(mapping.begin(), mapping.end(), each.axis) > 0; });
  const std::vector<std::string> placements =
      TensorDistAttribute::placementsFor(dist.placements().empty() ? 0 : wanted.mesh->axes.size(), mapping, partial);
  const std::vector<std::string_view> views(placements.begin(), placements.end());
  return TensorDistAttribute::get(dist.context(), dist.mesh(), mapping, partial, views, dist.isOldSpelling());
}

/// Rewrites each place where `op` says how `value` is distributed.
void respellIn(const Operation& op, const Value& value, const Sharding& wanted, std::vector<Diagnostic::Edit>& edits) {
  if (const OperationDistAttribute dist = distOf(&op)) {
    std::vector<Attribute> operands(dist.operands().begin(), dist.operands().end());
    std::vector<Attribute> results(dist.results().begin(), dist.results().end());
    const auto change = [&](std::vector<Attribute>& entries, size_t index) {
      if (const TensorDistAttribute entry = entryAt(entries, index)) entries[index] = respelled(entry, wanted);
    };
    for (const OpOperand& operand : op.operands()) {
      if (&operand.get() == &value) change(operands, operand.index());
    }
    if (value.definingOp() == &op) change(results, value.index());
    edits.push_back({sourceOf(op).find(OperationDistAttribute::kKey).value,
                     OperationDistAttribute::get(op.context(), dist.mesh(), operands, results, dist.chunkId()).str()});
  }
  const auto type = value.type().dyn_cast<DistTensorType>();
  if (!type || sourceOf(op).signature.empty()) return;
  const Type changed =
      DistTensorType::get(op.context(), type.shape(), type.elementType(), respelled(type.distribution(), wanted));
  std::string signature = printSignature(op, &value, changed);
  if (signature.ends_with(' ')) signature.pop_back();
  edits.push_back({sourceOf(op).signature, std::move(signature)});
}

class PaddleSharding final : public ShardingInterface {
 public:
  std::string_view name() const override { return "Paddle"; }
  bool needs(Handle uniqued) const override { return uniqued.isa<TensorDistAttribute>(); }

  std::optional<ShardedValue> shardingOf(const Value& value, ShardingScope& scope) const override {
    const std::optional<TensorParts> parts = TensorParts::of(value.type());
    const Operation* op = value.definingOp();
    const TensorDistAttribute dist = parts ? distributionOf(value) : TensorDistAttribute();
    auto sharding = dist && dist.dimsMapping().size() <= std::max<size_t>(parts->shape.size(), 1)
                        ? shardingFor(dist, op, scope)
                        : nullptr;
    if (!sharding || (parts->shape.empty() && sharding->tileCount(0) > 1)) return std::nullopt;
    return ShardedValue{.sharding = std::move(sharding),
                        .shape = std::vector(parts->shape.begin(), parts->shape.end()),
                        .elementType = parts->elementType,
                        .elementBytes = elementBytesOf(parts->elementType),
                        .range = distOf(op) ? sourceOf(*op).find(OperationDistAttribute::kKey).value : rangeOf(value)};
  }

  std::shared_ptr<const Sharding> wantedBy(const OpOperand& use, ShardingScope& scope) const override {
    const Operation& op = use.owner();
    if (op.name() == "dist_op.reshard" && !op.results().empty())
      return shardingFor(distributionOf(op.result(0)), &op, scope);
    return distOf(&op) ? shardingFor(entryAt(distOf(&op).operands(), use.index()), &op, scope) : nullptr;
  }

  std::shared_ptr<const Sharding> spelledBy(Handle handle, const Operation& user, ShardingScope& scope) const override {
    if (const auto type = handle.dyn_cast<DistTensorType>()) return shardingFor(type.distribution(), &user, scope);
    if (const auto dist = handle.dyn_cast<OperationDistAttribute>())
      return shardingFor(entryAt(dist.results(), 0), &user, scope);
    return shardingFor(handle.dyn_cast<TensorDistAttribute>(), &user, scope);
  }

  std::vector<Diagnostic::Edit> respell(const Value& value, const Sharding& wanted, ShardingScope&) const override {
    if (!value.definingOp()) return {};
    HashSet<const Operation*> ops{value.definingOp()};
    for (const OpOperand& use : value.uses()) ops.insert(&use.owner());
    std::vector<Diagnostic::Edit> edits;
    for (const Operation* op : ops) {
      if (op->isBroken() || (sourceOf(*op).spelling & kOwnSignature)) return {};
      respellIn(*op, value, wanted, edits);
    }
    return edits;
  }
};

}  // namespace

const ShardingInterface& pirSharding() {
  static constexpr PaddleSharding kSharding;
  return kSharding;
}

}  // namespace irpad::pir
