#include "analysis/costs/memory.h"

#include <algorithm>

#include "ops/interfaces/function_ends.h"
#include "support/sort.h"

namespace irpad {
namespace {

/// True if the op only puts tensors into a tuple, or takes one out.
bool onlyRepacks(const Operation& op) {
  if (op.results().size() != 1) return false;
  const std::vector<Type> made = tupleItemsOf(op.result(0).type());
  const auto isOfOperand = [](Type item, const OpOperand& use) { return item == use.type(); };
  if (!made.empty() && std::equal(made.begin(), made.end(), op.operands().begin(), op.operands().end(), isOfOperand)) {
    return !collectiveOf(op);
  }
  return op.operands().size() == 1 && !tupleItemsOf(op.operand(0).type()).empty();
}

void findPeak(DeviceMemory& memory) {
  // Twice the step, and one more for an end, so that what begins in a step is counted before what ends in it.
  std::vector<std::pair<uint64_t, double>> changes;
  for (const Allotment& buffer : memory.buffers) {
    changes.emplace_back(uint64_t{buffer.first} * 2, buffer.bytes);
    changes.emplace_back(uint64_t{buffer.last} * 2 + 1, -buffer.bytes);
  }
  stableSort(changes.begin(), changes.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  double live = 0;
  for (const auto& [moment, bytes] : changes) {
    live += bytes;
    if (live > memory.peakBytes) std::tie(memory.peakBytes, memory.peakStep) = std::pair(live, moment / 2);
  }
}

class Lifetimes {
 public:
  Lifetimes(const SplitProgram& program, const DeviceMap& devices)
      : program_(program),
        execution_(program.execution()),
        devices_(devices),
        end_(std::max<size_t>(execution_.steps().size(), 1) - 1),
        tensors_(execution_.tensors().size()) {
    for (const Execution::Slot input : execution_.inputs()) tensors_[input].isMade = true;
    for (uint32_t at = 0; at < execution_.steps().size(); ++at) note(at);
    for (const Execution::Slot output : execution_.outputs()) tensors_[output].last = end_;
    // What is only another name for a tensor keeps that one alive.
    for (size_t at = execution_.steps().size(); at-- > 0;) {
      const Execution::Step& step = execution_.steps()[at];
      if (step.results.empty()) continue;
      const Life& result = tensors_[step.results.front()];
      if (!result.isAlias || result.first != at) continue;
      for (const Execution::Slot operand : step.operands) {
        tensors_[operand].last = std::max(tensors_[operand].last, result.last);
      }
    }
  }

  std::vector<DeviceMemory> measure(std::span<const Exchange> exchanges) {
    const std::vector<bool> donations = donationsOf(execution_.entry());
    for (size_t index = 0; const Execution::Slot input : execution_.inputs()) {
      const bool isGivenUp = donations[index++];
      hold(tensors_[input].device, program_[input].bytes,
           {input, 0, 0, isGivenUp ? tensors_[input].last : end_,
            isGivenUp ? Allotment::Kind::Donated : Allotment::Kind::Argument});
      tensors_[input].isAlias = true;
    }
    for (Execution::Slot id = 0; id < tensors_.size(); ++id) {
      const Life& life = tensors_[id];
      if (life.isAlias || !life.isMade) continue;
      hold(life.device, program_[id].bytes, {id, 0, life.first, life.last, Allotment::Kind::Computed});
    }
    for (const auto& [key, steps] : visits_) {
      hold(key.second, program_[key.first].bytes, {key.first, 0, steps.first, steps.second, Allotment::Kind::Copy});
    }
    for (const Exchange& exchange : exchanges) {
      if (exchange.copyBytes == 0) continue;
      hold(kNoDevice, exchange.copyBytes,
           {exchange.tensor, 0, exchange.step, exchange.lastStep, Allotment::Kind::Copy});
    }

    std::vector<DeviceMemory> all;
    for (auto& [device, memory] : memories_) {
      memory.device = device;
      findPeak(all.emplace_back(std::move(memory)));
    }
    if (all.empty()) all.emplace_back();
    stableSort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.peakBytes > b.peakBytes; });
    return all;
  }

 private:
  struct Life {
    uint32_t first = 0;
    uint32_t last = 0;
    DeviceId device = kNoDevice;
    bool isMade = false;
    bool isAlias = false;
    /// The tensor that it is another name for, if that is a single one.
    std::optional<Execution::Slot> original;
  };

  DeviceId deviceOf(Placeable placeable) const { return program_.mesh() ? kNoDevice : devices_.deviceOf(placeable); }

  void note(uint32_t at) {
    const Execution::Step& step = execution_.steps()[at];
    const DeviceId device = step.isHandover ? kNoDevice : deviceOf({.op = step.op});
    for (const Execution::Slot operand : step.operands) {
      tensors_[operand].last = at;
      if (device != kNoDevice) useOn(tensors_[operand].original.value_or(operand), device, at);
    }
    const bool passesOn = step.operands.size() == 1 && step.results.size() == 1 && program_.passesOn(step) &&
                          program_[step.operands.front()].bytes == program_[step.results.front()].bytes;
    for (const Execution::Slot result : step.results) {
      Life& life = tensors_[result];
      life.last = at;
      if (std::exchange(life.isMade, true)) continue;
      life.first = at;
      life.isAlias = passesOn || (!step.isHandover && onlyRepacks(*step.op));
      if (passesOn) life.original = tensors_[step.operands.front()].original.value_or(step.operands.front());
      const DeviceId holder = program_.mesh() ? kNoDevice : devices_.holderOf(*execution_.tensors()[result].value);
      life.device = holder == kNoDevice ? device : holder;
    }
  }

  /// An argument that names no device is taken to be on that of its first user.
  void useOn(Execution::Slot id, DeviceId device, uint32_t at) {
    Life& life = tensors_[id];
    const Value& value = *execution_.tensors()[id].value;
    if (life.device == kNoDevice && value.ownerBlock()) life.device = deviceOf({.argument = &value});
    if (life.device == kNoDevice && value.ownerBlock()) life.device = device;
    if (devices_.conflict(life.device, device)) visits_.try_emplace({id, device}, at, at).first->second.second = at;
  }

  void hold(DeviceId device, std::optional<double> bytes, Allotment buffer) {
    if (bytes == 0) return;
    DeviceMemory& memory = memories_[device];
    buffer.bytes = bytes.value_or(0);
    bytes ? memory.buffers.push_back(buffer) : void(++memory.unsized);
  }

  const SplitProgram& program_;
  const Execution& execution_;
  const DeviceMap& devices_;
  uint32_t end_;
  std::vector<Life> tensors_;
  /// The first and the last step in which a tensor is used on another device than its own.
  HashMap<std::pair<Execution::Slot, DeviceId>, std::pair<uint32_t, uint32_t>> visits_;
  HashMap<DeviceId, DeviceMemory> memories_;
};

}  // namespace

std::vector<double> DeviceMemory::timeline(size_t stepCount) const {
  std::vector<double> live(std::max<size_t>(stepCount, 1) + 1);
  for (const Allotment& buffer : buffers) {
    live[buffer.first] += buffer.bytes;
    live[buffer.last + 1] -= buffer.bytes;
  }
  live.pop_back();
  for (size_t step = 1; step < live.size(); ++step) live[step] += live[step - 1];
  return live;
}

std::vector<DeviceMemory> measureMemory(const SplitProgram& program, std::span<const Exchange> exchanges,
                                        const DeviceMap& devices) {
  return Lifetimes(program, devices).measure(exchanges);
}

}  // namespace irpad
