#include "analysis/devices/device_map.h"

#include "ops/dialect.h"
#include "ops/interfaces/placement.h"

namespace irpad {

const Runtime* runtimeOf(Operation& root) {
  const Runtime* runtime = nullptr;
  root.walk([&](const Operation& op) {
    if (!runtime && op.dialect() && op.dialect()->placement()) runtime = op.dialect()->placement()->runtime();
  });
  return runtime;
}

DeviceMap::DeviceMap(const DeviceTable& table) : table_(table) {
  const std::vector<std::string> labels = table_.labels(DeviceMode::Effective);
  for (const Device& device : table_.devices()) {
    const bool occurs = device.occursIn(DeviceMode::Effective);
    if (occurs) devices_.push_back({device.name, device.parsed, labels[ids_.size()], device.color});
    ids_.push_back(occurs ? static_cast<DeviceId>(devices_.size() - 1) : kNoDevice);
  }
}

DeviceId DeviceMap::deviceOf(Placeable placeable) const {
  if (placeable.op) return fromTable(table_.deviceOf(*placeable.op, DeviceMode::Effective));
  return placeable.argument ? fromTable(table_.deviceOf(*placeable.argument, DeviceMode::Effective)) : kNoDevice;
}

bool DeviceMap::conflict(DeviceId a, DeviceId b) const {
  if (a == b || a == kNoDevice || b == kNoDevice) return false;
  return devices_[a].parsed && devices_[b].parsed && devices_[a].parsed->conflictsWith(*devices_[b].parsed);
}

}  // namespace irpad
