#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "ops/interfaces/device_name.h"
#include "ops/interfaces/runtime.h"
#include "support/hash_map.h"

namespace irpad {

/// Which of an op's devices is meant. The effective one is the assigned one, else the requested one.
enum class DeviceMode : uint8_t { Requested, Assigned, Effective };

template <typename T>
struct PerMode {
  std::array<T, 3> values{};

  T& operator[](DeviceMode mode) { return values[static_cast<size_t>(mode)]; }
  const T& operator[](DeviceMode mode) const { return values[static_cast<size_t>(mode)]; }
};

/// An index into `DeviceTable::devices()`.
using DeviceId = int32_t;
inline constexpr DeviceId kNoDevice = -1;

struct Device {
  /// The spelling that all its spellings share. A malformed name, an alias or a dialect's own notation stays as
  /// it is written.
  std::string name;
  std::optional<DeviceName> parsed;
  PerMode<uint32_t> ops;
  /// Of functions.
  PerMode<uint32_t> arguments;
  /// The values whose types say that they are on it.
  uint32_t values = 0;
  /// Differs between any two devices that occur in one mode. A request shares it with the device that it became.
  uint32_t color = 0;
  /// A placer may use it, whether or not it has.
  bool isAvailable = false;

  bool occursIn(DeviceMode mode) const {
    return ops[mode] > 0 || arguments[mode] > 0 || ((values > 0 || isAvailable) && mode != DeviceMode::Requested);
  }
};

/// True if a count of the ops without a device should include `op`, when it has none. What only encloses or ends other
/// ops runs nowhere.
inline bool needsDevice(const Operation& op) { return op.regions().empty() && !op.hasTrait(Trait::Terminator); }

/// The distinct devices that some IR names, and which of them each op has. A partial name that can only mean one of
/// the full names in its mode counts as that device.
class DeviceTable {
 public:
  explicit DeviceTable(Operation& root);
  /// With the placer's answer for the assignments. A device keeps the colour that it has in `written`.
  DeviceTable(Operation& root, const Placement& placement, const DeviceTable& written);

  /// Ordered by job, replica, task, type and index, with malformed names last.
  std::span<const Device> devices() const { return devices_; }
  /// The device that the IR means by `spelling`.
  DeviceId find(std::string_view spelling) const;
  DeviceId deviceOf(const Operation& op, DeviceMode mode) const { return opDevices_[op.id()][mode]; }
  /// The device that is written on an argument counts as a request.
  DeviceId deviceOf(const Value& argument, DeviceMode mode) const;
  /// The device that a value is on, if its type tells.
  DeviceId holderOf(const Value& value) const;
  /// True if the two cannot be one device. Nothing conflicts with an unknown device, or with a malformed name.
  bool conflict(DeviceId a, DeviceId b) const;
  /// By id: a short label that tells a device from the others that occur in `mode`. Empty for one that does not occur.
  std::vector<std::string> labels(DeviceMode mode) const;

 private:
  void fill(Operation& root, const Placement* placement);
  void collectDevices(Operation& root, const Placement* placement);
  PerMode<DeviceId> devicesOf(Placeable placeable, const Placement* placement) const;
  /// By id: the device that it counts as, given those that are used.
  std::vector<DeviceId> resolvePartialNames(const std::vector<bool>& isUsed) const;
  void resolveAndCount(DeviceMode mode);
  void chooseColors();
  void borrowColors(const DeviceTable& written);

  std::vector<Device> devices_;
  HashMap<std::string_view, DeviceId> bySpelling_;
  /// By `Operation::id`.
  std::vector<PerMode<DeviceId>> opDevices_;
  /// Only those that have a device.
  HashMap<const Value*, PerMode<DeviceId>> argumentDevices_;
  /// The spellings behind `holderOf`.
  HashMap<const Value*, std::string_view> holders_;
};

}  // namespace irpad
