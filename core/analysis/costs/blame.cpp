#include "analysis/costs/blame.h"

#include <algorithm>

#include "ops/shapes/op_rule.h"

namespace irpad {
namespace {

void addOnce(std::vector<Cause>& causes, Cause cause) {
  const auto isSame = [&](const Cause& other) { return other.tensor == cause.tensor; };
  if (std::ranges::none_of(causes, isSame)) causes.push_back(std::move(cause));
}

}  // namespace

Blame::Blame(const SplitProgram& program) : program_(program) {
  const Execution& execution = program.execution();
  if (!program.mesh()) return;
  for (Slot slot = 0; slot < execution.tensors().size(); ++slot)
    slots_.try_emplace(execution.tensors()[slot].value->id(), slot);
  const std::vector<Slot> streams = findStreams();
  HashMap<std::pair<Slot, uint32_t>, Slot> firsts;
  HashSet<std::string> labels;
  for (const std::span<const Slot> slots : {execution.inputs(), execution.outputs()}) {
    for (const Slot slot : slots) {
      const std::optional<ShardedValue> written = program.writtenFor(slot);
      if (!written) continue;
      const auto label = labels.insert(concat(written->sharding->mesh->name, shardingLabel(*written->sharding))).first;
      leaders_[slot] =
          firsts.try_emplace({streams[slot], static_cast<uint32_t>(label - labels.begin())}, slot).first->second;
    }
  }
}

/// For each tensor, the first of those that are joined to it element by element. What comes from no argument, such as
/// a constant that many ops use, joins nothing.
std::vector<Blame::Slot> Blame::findStreams() const {
  const Execution& execution = program_.execution();
  std::vector<Slot> streams(execution.tensors().size());
  for (Slot slot = 0; slot < streams.size(); ++slot) streams[slot] = slot;
  const auto streamOf = [&](Slot slot) {
    while (streams[slot] != slot) slot = streams[slot] = streams[streams[slot]];
    return slot;
  };
  std::vector<bool> isFromArgument(streams.size());
  for (const Slot input : execution.inputs()) isFromArgument[input] = true;

  const FactSource facts(execution.entry().context());
  OpRule rule(facts);
  for (const Execution::Step& step : execution.steps()) {
    if (step.results.size() != 1) continue;
    const Slot result = step.results.front();
    const auto joins = [&](Slot operand) {
      return isFromArgument[operand] && program_[operand].shape == program_[result].shape;
    };
    if (std::ranges::none_of(step.operands, joins)) continue;
    const bool isElementwise =
        program_.passesOn(step) || (step.op->isWellFormed() && rule.apply(*step.op) && !rule.fault() &&
                                    LinkRule::of(rule, /*isWritten=*/false).kind == LinkRule::Kind::Elementwise);
    for (const Slot operand : step.operands) {
      if (!isElementwise || !joins(operand)) continue;
      const Slot one = streamOf(operand);
      const Slot other = streamOf(result);
      streams[std::max(one, other)] = std::min(one, other);
      isFromArgument[result] = true;
    }
  }
  for (Slot slot = 0; slot < streams.size(); ++slot) streams[slot] = streamOf(slot);
  return streams;
}

std::vector<Blame::Slot> Blame::companionsOf(uint32_t argument) const {
  std::vector<Slot> companions;
  if (!slots_.contains(argument)) return companions;
  const Slot own = slots_.at(argument);
  for (const auto& [slot, leader] : leaders_) {
    if (slot != own && leader == leaderOf(own)) companions.push_back(slot);
  }
  return companions;
}

void Blame::addWritten(std::vector<Cause>& causes, Slot tensor) const {
  const Slot leader = leaderOf(tensor);
  if (const auto written = program_.writtenFor(leader)) addOnce(causes, {leader, written->sharding, written->range});
}

void Blame::addSource(std::vector<Cause>& causes, uint32_t index) const {
  if (index == ShardingFlow::kNone) return;
  const ShardingFlow::Source& source = program_.propagation().flow().sources[index];
  const Execution& execution = program_.execution();
  if (source.value && slots_.contains(source.value->id())) {
    const Slot slot = slots_.at(source.value->id());
    leaderOf(slot) == slot ? addOnce(causes, {slot, source.written.sharding, source.written.range})
                           : addWritten(causes, slot);
  } else if (!source.value && source.op == &execution.entry() && source.resultIndex < execution.outputs().size()) {
    addWritten(causes, execution.outputs()[source.resultIndex]);
  }
}

std::vector<Cause> Blame::causesOf(const Exchange& exchange) const {
  using enum Exchange::Reason;
  std::vector<Cause> causes;
  if (!exchange.isPredicted()) return causes;
  const Execution::Step& step = program_.execution().steps()[exchange.step];
  const Propagation& propagation = program_.propagation();
  std::vector<std::pair<Slot, TensorId>> tensors;
  for (const Slot operand : step.operands) tensors.emplace_back(operand, program_[operand].flowing);
  for (const Slot result : exchange.reason == PartialSum ? std::span<const Slot>() : step.results) {
    tensors.emplace_back(result, exchange.reason == Demand ? program_.demandOf(step).second : program_[result].flowing);
  }
  // Where two causes have equal parts, the one whose tensor is sent is the likelier slip.
  const auto sent = std::ranges::find(tensors, exchange.tensor, &std::pair<Slot, TensorId>::first);
  if (sent != tensors.end()) std::rotate(tensors.begin(), sent, sent + 1);
  const auto addOrigins = [&](std::span<const AxisRef> axes) {
    for (const auto& [slot, flowing] : tensors) {
      for (const AxisRef axis : axes) {
        if (const Propagation::Arrival* arrival = propagation.arrivalOf(flowing, axis))
          addSource(causes, arrival->source);
        const Sharding* sharding = program_[slot].sharding.get();
        if (flowing == TensorId::None && sharding && sharding->splitsAlong(axis)) addWritten(causes, slot);
      }
    }
  };
  addOrigins(exchange.axes);
  if (causes.size() > 1 || exchange.reason == PartialSum || exchange.reason == NeedsWhole || exchange.reason == Shift)
    return causes;

  // The axis has no rival, so what stands in its way is a sharding that does without it.
  for (const auto& [slot, flowing] : tensors) {
    flowing == TensorId::None ? addWritten(causes, slot) : addSource(causes, propagation.flow()[flowing].source);
  }
  for (const Sharding::Dimension& dimension : exchange.after.sharding->dimensions) {
    Axes gained = dimension.axes;
    std::erase_if(gained, [&](AxisRef axis) { return exchange.before.sharding->splitsAlong(axis); });
    addOrigins(gained);
  }
  return causes;
}

}  // namespace irpad
