#pragma once

#include <span>
#include <vector>

#include "ops/interfaces/device_name.h"
#include "support/hash_map.h"

namespace irpad {

/// A list of device names that can be searched by a partial one, in constant time once each sort of search has been
/// made once.
class DeviceIndex {
 public:
  void add(DeviceName name) { names_.push_back(std::move(name)); }
  std::span<const DeviceName> names() const { return names_; }
  /// The positions of the names that satisfy `request`, ascending. Valid until the next call.
  std::span<const uint32_t> matching(const DeviceName& request) const;

 private:
  /// The names by what they say in some of their fields.
  struct Projection {
    HashMap<std::string, std::vector<uint32_t>> positions;
    uint32_t namesSeen = 0;
  };

  std::vector<DeviceName> names_;
  /// By the fields that a request sets, a bit each.
  mutable HashMap<uint32_t, Projection> projections_;
};

}  // namespace irpad
