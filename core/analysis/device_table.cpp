#include "analysis/device_table.h"

#include <algorithm>
#include <tuple>

#include "analysis/device_labels.h"
#include "ir/placement.h"
#include "support/sort.h"

namespace irpad {
namespace {

Device deviceSpelled(std::string_view spelling) {
  std::optional<DeviceName> parsed = DeviceName::parse(spelling);
  return {.name = parsed ? parsed->str() : std::string(spelling), .parsed = std::move(parsed)};
}

bool isListedBefore(const Device& a, const Device& b) {
  if (!a.parsed || !b.parsed) return a.parsed ? true : !b.parsed && a.name < b.name;
  const auto fields = [](const DeviceName& n) { return std::tie(n.job, n.replica, n.task, n.type, n.index); };
  return fields(*a.parsed) < fields(*b.parsed);
}

void forEachArgument(const Operation& op, FunctionRef<void(const Value&)> visit) {
  if (!op.hasTrait(Trait::Function) || op.regions().empty() || op.region(0).empty()) return;
  for (const Value* argument : op.region(0).front()->arguments()) visit(*argument);
}

}  // namespace

DeviceTable::DeviceTable(Operation& root)
    : opDevices_(root.context().counts().operations, {{kNoDevice, kNoDevice, kNoDevice}}) {
  collectDevices(root);
  root.walk([&](const Operation& op) {
    const DeviceId requested = bySpelling_[requestedDevice(op)];
    const DeviceId assigned = bySpelling_[nodeField(op, NodeField::AssignedDevice)];
    opDevices_[op.id()] = {{requested, assigned, assigned == kNoDevice ? requested : assigned}};
    for (const DeviceMode mode : {DeviceMode::Requested, DeviceMode::Assigned, DeviceMode::Effective}) {
      if (const DeviceId id = deviceOf(op, mode); id != kNoDevice) ++devices_[id].ops[mode];
    }
    forEachArgument(op, [&](const Value& argument) {
      if (const DeviceId id = deviceOf(argument, DeviceMode::Requested); id != kNoDevice) ++devices_[id].arguments;
    });
  });
  chooseColors();
}

void DeviceTable::collectDevices(Operation& root) {
  const auto note = [&](std::string_view spelling) { bySpelling_.try_emplace(spelling, kNoDevice); };
  root.walk([&](const Operation& op) {
    note(requestedDevice(op));
    note(nodeField(op, NodeField::AssignedDevice));
    forEachArgument(op, [&](const Value& argument) { note(argumentDevice(argument)); });
  });

  std::vector<Device> spelled;
  std::vector<uint32_t> order;
  for (const auto& [spelling, id] : bySpelling_) {
    order.push_back(spelled.size());
    spelled.push_back(deviceSpelled(spelling));
  }
  stableSort(order.begin(), order.end(),
             [&](uint32_t a, uint32_t b) { return isListedBefore(spelled[a], spelled[b]); });
  for (const uint32_t index : order) {
    Device& device = spelled[index];
    if (device.name.empty()) continue;
    if (devices_.empty() || devices_.back().name != device.name) devices_.push_back(std::move(device));
    (bySpelling_.begin() + index)->second = static_cast<DeviceId>(devices_.size() - 1);
  }
}

// Switching between the modes should recolour only the ops that did not get what they asked for. So a request that
// is nobody's effective device takes the colour of the device that its ops went to, if no larger request has it.
void DeviceTable::chooseColors() {
  const size_t count = devices_.size();
  std::vector<DeviceId> became(count, kNoDevice);
  for (const PerMode<DeviceId>& op : opDevices_) {
    const DeviceId requested = op[DeviceMode::Requested];
    const DeviceId assigned = op[DeviceMode::Assigned];
    if (requested == kNoDevice || assigned == kNoDevice || conflict(requested, assigned)) continue;
    if (!devices_[requested].occursIn(DeviceMode::Effective) && !devices_[assigned].occursIn(DeviceMode::Requested)) {
      became[requested] = assigned;
    }
  }

  uint32_t nextColor = 0;
  std::vector<const Device*> largestRequest(count);
  for (size_t id = 0; id < count; ++id) {
    Device& device = devices_[id];
    if (device.occursIn(DeviceMode::Effective)) device.color = nextColor++;
    if (became[id] == kNoDevice) continue;
    const Device*& largest = largestRequest[became[id]];
    if (!largest || largest->ops[DeviceMode::Requested] < device.ops[DeviceMode::Requested]) largest = &device;
  }
  for (size_t id = 0; id < count; ++id) {
    Device& device = devices_[id];
    if (device.occursIn(DeviceMode::Effective)) continue;
    const bool shares = became[id] != kNoDevice && largestRequest[became[id]] == &device;
    device.color = shares ? devices_[became[id]].color : nextColor++;
  }
}

DeviceId DeviceTable::deviceOf(const Value& argument, DeviceMode mode) const {
  if (mode == DeviceMode::Assigned) return kNoDevice;
  const auto found = bySpelling_.find(argumentDevice(argument));
  return found == bySpelling_.end() ? kNoDevice : found->second;
}

bool DeviceTable::conflict(DeviceId a, DeviceId b) const {
  if (a == b || a == kNoDevice || b == kNoDevice) return false;
  const std::optional<DeviceName>& first = devices_[a].parsed;
  const std::optional<DeviceName>& second = devices_[b].parsed;
  return first && second && first->conflictsWith(*second);
}

std::vector<std::string> DeviceTable::labels(DeviceMode mode) const {
  std::vector<const DeviceName*> names;
  for (const Device& device : devices_) {
    if (device.occursIn(mode) && device.parsed) names.push_back(&*device.parsed);
  }
  std::vector<std::string> shortened = shortLabels(names);

  std::vector<std::string> labels(devices_.size());
  size_t next = 0;
  for (size_t id = 0; id < devices_.size(); ++id) {
    const Device& device = devices_[id];
    if (device.occursIn(mode)) labels[id] = device.parsed ? shortened[next++] : device.name;
  }
  return labels;
}

}  // namespace irpad
