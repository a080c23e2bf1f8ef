#include "analysis/costs/split_program.h"

#include <algorithm>

#include "analysis/devices/device_map.h"
#include "builtin/elements.h"
#include "ops/interfaces/sharded_tensors.h"

namespace irpad {
namespace {

std::optional<double> bytesOfShape(std::span<const int64_t> shape, double elementBytes) {
  double bytes = elementBytes;
  for (const int64_t size : shape) {
    if (size < 0) return std::nullopt;
    bytes *= static_cast<double>(size);
  }
  return elementBytes > 0 ? std::optional(bytes) : std::nullopt;
}

/// What is no tensor, such as a token, takes no room worth counting.
std::optional<double> bytesOfType(Type type) {
  if (const auto shaped = type.dyn_cast_or_null<ShapedType>()) {
    const ElementLayout layout(shaped.elementType());
    if (!shaped.hasRank() || !layout.isNumeric()) return std::nullopt;
    return bytesOfShape(shaped.shape(), static_cast<double>(layout.elementBytes()));
  }
  double bytes = 0;
  for (const Type item : tupleItemsOf(type)) {
    const std::optional<double> more = bytesOfType(item);
    if (!more) return std::nullopt;
    bytes += *more;
  }
  return bytes;
}

}  // namespace

std::vector<Type> tupleItemsOf(Type type) {
  std::vector<Type> items;
  if (type && type.descriptor().name.ends_with(".tuple"))
    type.forEachChild([&](Handle item) { items.push_back(item.cast<Type>()); });
  return items;
}

std::optional<double> SplitProgram::Part::bytesWhen(const Sharding& split) const {
  return shape ? bytesOfShape(split.localShape(*shape), elementBytes) : std::nullopt;
}

SplitProgram::SplitProgram(Operation& root, Shardings& written, const Propagation& propagation)
    : root_(root),
      written_(written),
      propagation_(propagation),
      execution_(root),
      facts_(root.context()),
      runtime_(runtimeOf(root)),
      parts_(execution_.tensors().size()),
      isPartitioned_(execution_.hasFusions()) {
  if (runtime_) shapes_.emplace(root);
  const bool isSharded = written.mayHaveAny();
  for (const Slot input : isSharded ? execution_.inputs() : std::span<const Slot>()) {
    const Value& value = *execution_.tensors()[input].value;
    const std::optional<ShardedValue> sharded = written.of(value);
    const auto type = value.type().dyn_cast<ShapedType>();
    if (sharded && sharded->shape && type && type.hasStaticShape() && type.elementType() == sharded->elementType) {
      isPartitioned_ = isPartitioned_ || !std::ranges::equal(*sharded->shape, type.shape());
    }
  }
  if (!isPartitioned_) findFlowingTensors();
  for (Slot tensor = 0; tensor < parts_.size(); ++tensor) {
    if (isSharded) describe(tensor);
    Part& part = parts_[tensor];
    if (part.sharding && !isPartitioned_) part.bytes = part.bytesWhen(*part.sharding);
    if (!part.bytes) part.bytes = bytesOf(*execution_.tensors()[tensor].value);
    if (!mesh_ && part.sharding && !part.sharding->mesh->axes.empty()) mesh_ = part.sharding->mesh;
  }
}

void SplitProgram::findFlowingTensors() {
  const ShardingFlow& flow = propagation_.flow();
  if (flow.tensors.empty()) return;
  HashMap<std::array<uint32_t, 3>, uint32_t> calls;
  for (uint32_t index = 0; index < flow.calls.size(); ++index) {
    const ShardingFlow::Call& call = flow.calls[index];
    calls.try_emplace({call.function->id(), (call.op ? call.op : call.function)->id(), call.caller}, index);
  }
  std::vector<uint32_t> callOfFrame;
  for (const Execution::Frame& frame : execution_.frames()) {
    const uint32_t outer = callOfFrame.empty() ? ShardingFlow::kNone : callOfFrame[frame.parent];
    const auto found = frame.function ? calls.find({frame.function->id(), frame.runner->id(), outer}) : calls.end();
    callOfFrame.push_back(found == calls.end() ? outer : found->second);
  }

  HashMap<std::pair<uint32_t, uint32_t>, TensorId> tensors;
  for (uint32_t index = 0; index < flow.tensors.size(); ++index) {
    tensors.try_emplace({flow.tensors[index].value->id(), flow.tensors[index].call}, static_cast<TensorId>(index));
  }
  for (Slot slot = 0; slot < parts_.size(); ++slot) {
    const auto& [value, frame, output] = execution_.tensors()[slot];
    const auto found = tensors.find({value->id(), callOfFrame[frame]});
    if (found != tensors.end())
      parts_[slot].flowing = output ? flow.findResult(execution_.entry(), *output) : found->second;
  }
  for (const ShardingFlow::Link& link : flow.links) {
    // Those of the arguments come first.
    if (link.kind == ShardingFlow::Link::Kind::Manual)
      wholes_.try_emplace(flow.tensorsOf(link)[0], flow.tensorsOf(link)[1]);
  }
}

void SplitProgram::describe(Slot tensor) {
  const Value& value = *execution_.tensors()[tensor].value;
  Part& part = parts_[tensor];
  std::optional<ShardedValue> sharded = part.flowing == TensorId::None
                                            ? written_.of(value)
                                            : shardedTensor(propagation_.of(part.flowing), value.type(), {});
  if (sharded) {
    static_cast<ShardedValue&>(part) = std::move(*sharded);
  } else if (const auto shaped = value.type().dyn_cast_or_null<ShapedType>(); shaped && shaped.hasRank()) {
    part.shape.emplace(shaped.shape().begin(), shaped.shape().end());
  }
}

std::optional<double> SplitProgram::bytesOf(const Value& value) const {
  const std::optional<uint64_t> bytes =
      runtime_ ? runtime_->bytesOf(value, shapes_->learntOf(value).shape) : std::nullopt;
  if (bytes) return static_cast<double>(*bytes);
  // Only its runtime can size a dialect's own tensor type.
  if (!value.type().isa<ShapedType>() && facts_.shapeOf(value.type())) return std::nullopt;
  return bytesOfType(value.type());
}

std::optional<ShardedValue> SplitProgram::writtenFor(Slot tensor) const {
  const auto& [value, frame, output] = execution_.tensors()[tensor];
  return output ? written_.ofResult(execution_.entry(), *output) : written_.of(*value);
}

bool SplitProgram::passesOn(const Execution::Step& step) const {
  if (step.isHandover) return true;
  if (!mesh_ || step.operands.size() != 1 || step.results.size() != 1) return false;
  return written_.roleOf(*step.op).kind != ShardingRole::Kind::None || written_.wantedBy(step.op->operands().front());
}

std::pair<std::shared_ptr<const Sharding>, TensorId> SplitProgram::demandOf(const Execution::Step& step) const {
  const Part& from = parts_[step.operands.front()];
  const Part& to = parts_[step.results.front()];
  if (!from.sharding || !to.sharding || from.sharding->manual == to.sharding->manual) return {to.sharding, to.flowing};
  if (from.sharding->manual.size() < to.sharding->manual.size()) {
    const auto whole = wholes_.find(to.flowing);
    return whole == wholes_.end()
               ? std::pair(nullptr, TensorId::None)
               : std::pair<std::shared_ptr<const Sharding>, TensorId>(propagation_.of(whole->second), whole->second);
  }
  // The parts that leave a manual computation are put side by side, and stay where they are.
  Sharding inside = *to.sharding;
  inside.manual = from.sharding->manual;
  const auto isManual = [&](AxisRef ref) {
    return std::ranges::any_of(inside.manual, [&](AxisRef manual) { return manual.overlaps(ref); });
  };
  for (Sharding::Dimension& dimension : inside.dimensions) std::erase_if(dimension.axes, isManual);
  std::erase_if(inside.partial, [&](const Sharding::Partial& term) { return isManual(term.axis); });
  return {std::make_shared<const Sharding>(std::move(inside)), to.flowing};
}

}  // namespace irpad
