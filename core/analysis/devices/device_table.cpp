#include "analysis/devices/device_table.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "analysis/devices/device_labels.h"
#include "ops/dialect.h"
#include "ops/interfaces/dataflow.h"
#include "ops/interfaces/device_index.h"
#include "ops/interfaces/placement.h"
#include "support/sort.h"

namespace irpad {
namespace {

constexpr PerMode<DeviceId> kNoDevices{{kNoDevice, kNoDevice, kNoDevice}};
/// Each is held against all other names. A text with more leaves them as they are.
constexpr size_t kMaxPartialNames = 256;

Device deviceSpelled(std::string_view spelling, const DialectRegistry& registry) {
  if (std::optional<DeviceName> parsed = DeviceName::parse(spelling)) return {parsed->str(), std::move(parsed)};
  Device device{std::string(spelling)};
  for (const auto& dialect : registry.dialects()) {
    if (!device.parsed && dialect->placement()) device.parsed = dialect->placement()->parseDevice(spelling);
  }
  return device;
}

/// A dialect's own notation may give a device's number in some places only. With one device of a type, `gpu` is that
/// one.
void completeNumbers(std::vector<Device>& devices) {
  const auto isOwn = [](const Device& device) { return device.parsed && device.parsed->type && device.name[0] != '/'; };
  HashMap<std::string, const Device*> onlyOfType;
  for (const Device& device : devices) {
    if (!isOwn(device) || !device.parsed->index) continue;
    const auto [entry, isFirst] = onlyOfType.try_emplace(*device.parsed->type, &device);
    if (!isFirst) entry->second = nullptr;
  }
  for (Device& device : devices) {
    if (!isOwn(device) || device.parsed->index) continue;
    if (const Device* numbered = onlyOfType[*device.parsed->type]) device = *numbered;
  }
}

bool isListedBefore(const Device& a, const Device& b) {
  if (!a.parsed || !b.parsed) return a.parsed ? true : !b.parsed && a.name < b.name;
  const auto fields = [](const DeviceName& n) { return std::tie(n.job, n.replica, n.task, n.type, n.index); };
  return fields(*a.parsed) < fields(*b.parsed);
}

void forEachArgument(const Operation& op, FunctionRef<void(const Value&)> visit) {
  if (!(op.hasTrait(Trait::Function) || sourceOf(op).isLoose) || op.regions().empty() || op.region(0).empty()) return;
  for (const Value* argument : op.region(0).front()->arguments()) visit(*argument);
}

}  // namespace

DeviceTable::DeviceTable(Operation& root) {
  fill(root, nullptr);
  chooseColors();
}

DeviceTable::DeviceTable(Operation& root, const Placement& placement, const DeviceTable& written) {
  fill(root, &placement);
  for (const std::string& name : placement.devices()) devices_[find(name)].isAvailable = true;
  borrowColors(written);
}

void DeviceTable::fill(Operation& root, const Placement* placement) {
  collectDevices(root, placement);
  opDevices_.assign(root.context().counts().operations, kNoDevices);
  std::vector<const Operation*> shells;
  root.walk([&](const Operation& op) {
    if (isShell(op)) return shells.push_back(&op);
    opDevices_[op.id()] = devicesOf({.op = &op}, placement);
    forEachArgument(op, [&](const Value& argument) {
      const PerMode<DeviceId> ids = devicesOf({.argument = &argument}, placement);
      if (ids.values != kNoDevices.values) argumentDevices_[&argument] = ids;
    });
  });
  for (const DeviceMode mode : {DeviceMode::Requested, DeviceMode::Assigned, DeviceMode::Effective}) {
    if (!devices_.empty()) resolveAndCount(mode);
  }
  // They are not counted, but are where the op is that they enclose.
  for (const Operation* shell : shells) {
    const Operation* wrapper = shell->hasTrait(Trait::Terminator) ? shell->parentOp() : shell;
    if (const Operation* op = wrapper ? wrappedOp(*wrapper) : nullptr) opDevices_[shell->id()] = opDevices_[op->id()];
  }
  for (const auto& [value, spelling] : holders_) ++devices_[find(spelling)].values;
}

PerMode<DeviceId> DeviceTable::devicesOf(Placeable placeable, const Placement* placement) const {
  const Operation* op = placeable.op;
  const DeviceId requested = find(op ? requestedDevice(*op) : argumentDevice(*placeable.argument));
  if (placement && op && !placement->covers(placeable) && nodeField(*op, NodeField::RequestedDevice).empty()) {
    // It goes where the placer takes the op that it inherits from.
    if (const Operation* ancestor = placingAncestor(*op)) placeable = {.op = ancestor};
  }
  if (placement && placement->covers(placeable)) {
    const std::optional<uint32_t> index = placement->deviceOf(placeable);
    const DeviceId placed = index ? find(placement->devices()[*index]) : kNoDevice;
    return {{requested, placed, placed}};
  }
  const DeviceId assigned = op ? find(nodeField(*op, NodeField::AssignedDevice)) : kNoDevice;
  return {{requested, assigned, assigned == kNoDevice ? requested : assigned}};
}

// A name stays partial if it fits another partial one that its full match does not. Resolving it would make a transfer
// of an edge that need not be one.
std::vector<DeviceId> DeviceTable::resolvePartialNames(const std::vector<bool>& isUsed) const {
  std::vector<DeviceId> resolved(devices_.size());
  std::iota(resolved.begin(), resolved.end(), 0);
  std::vector<DeviceId> full;
  std::vector<DeviceId> partial;
  for (const DeviceId id : resolved) {
    if (isUsed[id] && devices_[id].parsed) (devices_[id].parsed->isFull() ? full : partial).push_back(id);
  }
  if (partial.size() > kMaxPartialNames) return resolved;
  for (const DeviceId id : partial) {
    const auto fits = [&](DeviceId other) { return !conflict(id, other); };
    if (std::count_if(full.begin(), full.end(), fits) != 1) continue;
    const DeviceId match = *std::find_if(full.begin(), full.end(), fits);
    const auto leadsElsewhere = [&](DeviceId other) { return fits(other) && conflict(match, other); };
    if (std::none_of(partial.begin(), partial.end(), leadsElsewhere)) resolved[id] = match;
  }
  return resolved;
}

void DeviceTable::resolveAndCount(DeviceMode mode) {
  const auto forEachUse = [&](FunctionRef<void(DeviceId&, PerMode<uint32_t> Device::*)> visit) {
    for (PerMode<DeviceId>& ids : opDevices_) {
      if (ids[mode] != kNoDevice) visit(ids[mode], &Device::ops);
    }
    for (auto& [argument, ids] : argumentDevices_) {
      if (ids[mode] != kNoDevice) visit(ids[mode], &Device::arguments);
    }
  };
  std::vector<bool> isUsed(devices_.size());
  forEachUse([&](DeviceId& id, PerMode<uint32_t> Device::*) { isUsed[id] = true; });
  const std::vector<DeviceId> resolved = resolvePartialNames(isUsed);
  forEachUse([&](DeviceId& id, PerMode<uint32_t> Device::* count) {
    id = resolved[id];
    ++(devices_[id].*count)[mode];
  });
}

void DeviceTable::collectDevices(Operation& root, const Placement* placer) {
  const auto note = [&](std::string_view spelling) { bySpelling_.try_emplace(spelling, kNoDevice); };
  for (const std::string& name : placer ? placer->devices() : std::span<const std::string>()) note(name);
  root.walk([&](const Operation& op) {
    note(requestedDevice(op));
    note(nodeField(op, NodeField::AssignedDevice));
    forEachArgument(op, [&](const Value& argument) { note(argumentDevice(argument)); });
    const PlacementInterface* placement = op.dialect() ? op.dialect()->placement() : nullptr;
    const auto noteHolder = [&](const Value& value) {
      const std::string_view holder = placement ? placement->deviceOfType(value.type()) : std::string_view();
      if (!holder.empty()) note(holders_[&value] = holder);
    };
    for (const OpOperand& operand : op.operands()) noteHolder(operand.get());
    for (const Value& result : op.results()) noteHolder(result);
  });

  std::vector<Device> spelled;
  std::vector<uint32_t> order;
  for (const auto& [spelling, id] : bySpelling_) {
    order.push_back(spelled.size());
    spelled.push_back(deviceSpelled(spelling, dialectsOf(root.context())));
  }
  completeNumbers(spelled);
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
    if (device.occursIn(DeviceMode::Effective) || !device.occursIn(DeviceMode::Requested)) continue;
    const bool shares = became[id] != kNoDevice && largestRequest[became[id]] == &device;
    device.color = shares ? devices_[became[id]].color : nextColor++;
  }
}

// A name of the text keeps its colour. Any other device takes that of the longest name that it matches, if that is
// still to be had.
void DeviceTable::borrowColors(const DeviceTable& written) {
  uint32_t nextColor = 0;
  HashMap<std::string_view, uint32_t> colors;
  std::vector<const Device*> lenders;
  for (const Device& device : written.devices()) {
    nextColor = std::max(nextColor, device.color + 1);
    colors[device.name] = device.color;
    if (device.parsed && device.occursIn(DeviceMode::Effective)) lenders.push_back(&device);
  }

  HashSet<uint32_t> taken;
  DeviceIndex names;
  std::vector<Device*> borrowers;
  for (Device& device : devices_) {
    const auto own = colors.find(device.name);
    if (own != colors.end() && (!device.occursIn(DeviceMode::Effective) || taken.insert(own->second).second)) {
      device.color = own->second;
      continue;
    }
    names.add(device.parsed.value_or(DeviceName()));
    borrowers.push_back(&device);
  }
  stableSort(lenders.begin(), lenders.end(),
             [](const Device* a, const Device* b) { return a->name.size() > b->name.size(); });
  for (const Device* lender : lenders) {
    for (const uint32_t index : names.matching(*lender->parsed)) {
      if (!borrowers[index]) continue;
      if (taken.insert(lender->color).second) std::exchange(borrowers[index], nullptr)->color = lender->color;
      break;
    }
  }
  for (Device* device : borrowers) {
    if (device) device->color = nextColor++;
  }
}

DeviceId DeviceTable::find(std::string_view spelling) const {
  const auto found = bySpelling_.find(spelling);
  return found == bySpelling_.end() ? kNoDevice : found->second;
}

DeviceId DeviceTable::deviceOf(const Value& argument, DeviceMode mode) const {
  const auto found = argumentDevices_.find(&argument);
  return found == argumentDevices_.end() ? kNoDevice : found->second[mode];
}

DeviceId DeviceTable::holderOf(const Value& value) const {
  const auto found = holders_.find(&value);
  return found == holders_.end() ? kNoDevice : find(found->second);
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
