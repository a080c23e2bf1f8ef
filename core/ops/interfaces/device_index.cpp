#include "ops/interfaces/device_index.h"

namespace irpad {
namespace {

uint32_t fieldsOf(const DeviceName& name) {
  return (name.job ? 1 : 0) | (name.replica ? 2 : 0) | (name.task ? 4 : 0) | (name.type ? 8 : 0) |
         (name.index ? 16 : 0);
}

}  // namespace

std::span<const uint32_t> DeviceIndex::matching(const DeviceName& request) const {
  auto& [positions, namesSeen] = projections_[fieldsOf(request)];
  for (; namesSeen < names_.size(); ++namesSeen) {
    positions[names_[namesSeen].withFieldsOf(request).str()].push_back(namesSeen);
  }
  const auto found = positions.find(request.str());
  return found == positions.end() ? std::span<const uint32_t>() : found->second;
}

}  // namespace irpad
