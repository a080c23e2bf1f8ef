#pragma once

#include "analysis/devices/device_table.h"
#include "ops/interfaces/runtime.h"

namespace irpad {

/// The runtime of the first op in `root` that has one. Null if there is none.
const Runtime* runtimeOf(Operation& root);

/// The effective devices of a table, numbered without gaps. The table must outlive it.
class DeviceMap {
 public:
  struct Entry {
    std::string name;
    std::optional<DeviceName> parsed;
    std::string label;
    uint32_t color = 0;
  };

  explicit DeviceMap(const DeviceTable& table);

  /// Ordered by job, replica, task, type and index.
  std::span<const Entry> devices() const { return devices_; }
  /// An index into `devices()`.
  DeviceId deviceOf(Placeable placeable) const;
  /// The device that a value is on, if its type tells.
  DeviceId holderOf(const Value& value) const { return fromTable(table_.holderOf(value)); }
  /// True if the two cannot be one device.
  bool conflict(DeviceId a, DeviceId b) const;

 private:
  DeviceId fromTable(DeviceId id) const { return id == kNoDevice ? kNoDevice : ids_[id]; }

  const DeviceTable& table_;
  std::vector<Entry> devices_;
  /// By the table's numbering.
  std::vector<DeviceId> ids_;
};

}  // namespace irpad
