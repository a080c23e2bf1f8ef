#pragma once

#include "analysis/device_table.h"

namespace irpad {

struct SectionMember {
  DeviceId device = kNoDevice;
  /// The values that a cut just after it would sever.
  uint32_t liveValues = 0;
};

/// Cuts a long run of boxes into sections of about one size, at most 200: where the device changes, and otherwise where
/// the graph is narrowest.
std::vector<size_t> sectionSizes(std::span<const SectionMember> members);

}  // namespace irpad
