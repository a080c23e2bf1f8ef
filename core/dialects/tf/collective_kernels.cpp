// The collectives of DTensor and of TPU replicas. They name their reduction where XLA's have a body.

#include "dialects/dtensor/ops.h"
#include "dialects/tf/kernels.h"
#include "ops/interfaces/collective.h"
#include "ops/interfaces/execution.h"

namespace irpad::tf {
namespace {

/// The first operands of all in this device's group, in its order. Nothing until they have met, or after a fault.
std::optional<std::vector<Tensor>> exchangeInGroup(Activation& run) {
  if (run.turn() > 0) {
    std::vector<Tensor> parts;
    for (const Datum& offer : run.takeYielded()) {
      if (!std::ranges::equal(offer.shape(), run.operand(0).shape())) {
        return run.fail(RunFault::Undefined) << "is given tensors of different shapes by its devices";
      }
      parts.push_back(*offer.tensor());
    }
    const std::array<int64_t, 2> all{std::ssize(parts), parts[0].count()};
    if (!run.hasRoomFor(parts[0].elementType(), all) || !run.spend(countOf(all))) return std::nullopt;
    return parts;
  }
  const std::vector<std::vector<int64_t>> groups = collectiveOf(run.op())->groups;
  if (groups.empty()) return run.fail(RunFault::Unsupported) << "cannot be run unless the text lists its groups";
  const std::optional<Activation::Device> device = run.device();
  const std::optional<Tensor> own = device ? run.read(run.operand(0)) : std::nullopt;
  if (!own || !run.spend(device->grid.count() * kCostOfExactLane)) return std::nullopt;
  const auto group =
      std::ranges::find_if(groups, [&](const auto& ids) { return std::ranges::count(ids, device->number) > 0; });
  if (group == groups.end()) return run.fail(RunFault::Undefined) << "has this device in none of its groups";
  for (const int64_t id : *group) {
    if (id >= 0 && id < device->grid.count()) continue;
    return run.fail(RunFault::Undefined) << "names the device " << id << ", but only " << device->grid.count()
                                         << " are there";
  }
  run.meet(*group, {*own});
  return std::nullopt;
}

void reduceInGroup(Activation& run) {
  constexpr std::pair<std::string_view, std::string_view> kFunctions[] = {
      {"", "add"},        {"Add", "add"},     {"Mean", "add"},    {"Mul", "multiply"},
      {"Min", "minimum"}, {"All", "minimum"}, {"Max", "maximum"}, {"Any", "maximum"}};
  const std::string_view reduction = stringValue(run.op().attribute("reduce_op"));
  const auto* function = std::ranges::find_if(kFunctions, [&](const auto& row) { return row.first == reduction; });
  if (function == std::end(kFunctions)) {
    return void(run.fail(RunFault::Unsupported) << "cannot be run with the reduction " << inQuotes(reduction));
  }
  const std::optional<std::vector<Tensor>> parts = exchangeInGroup(run);
  if (!parts) return;
  Computation computation{.budget = &run};
  Calculator f(computation);
  Tensor total = parts->front();
  for (const Tensor& part : std::span(*parts).subspan(1)) total = f(function->second, total, part);
  if (reduction == "Mean") total = f("divide", total, static_cast<double>(parts->size()));
  if (!computation.obstacle.empty()) run.fail(RunFault::Undefined) << computation.obstacle;
  run.give(std::move(total));
}

/// A group lists its tiles in row-major order, so they are joined from the last dimension to the first.
void gatherInGroup(Activation& run) {
  std::optional<std::vector<Tensor>> parts = exchangeInGroup(run);
  if (!parts) return;
  const dtensor::Layout before = run.op().attribute<dtensor::LayoutAttr>(dtensor::kInputLayout).layout();
  const dtensor::Layout after = run.op().attribute<dtensor::LayoutAttr>(dtensor::kOutputLayout).layout();
  if (parts->front().rank() != before.specs.size()) {
    return void(run.fail(RunFault::Undefined) << "is given a tensor of another rank than its layout has");
  }
  for (size_t axis = before.specs.size(); axis-- > 0;) {
    const auto count = static_cast<size_t>(after.sharding.axesOf(axis).empty() ? before.sharding.tileCount(axis) : 1);
    std::vector<Tensor> joined;
    for (size_t first = 0; first + count <= parts->size(); first += count) {
      joined.push_back(kernels::concatenate(std::span(*parts).subspan(first, count), axis));
    }
    *parts = std::move(joined);
  }
  if (parts->size() == 1) run.give(parts->front());
}

constexpr KernelRow kCollectiveKernels[] = {
    {"CrossReplicaSum DTensorAllReduce", nullptr, reduceInGroup},
    {"DTensorAllGather", nullptr, gatherInGroup},
};

}  // namespace

std::span<const KernelRow> collectiveKernels() { return kCollectiveKernels; }

}  // namespace irpad::tf
