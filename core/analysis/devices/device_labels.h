#pragma once

#include <span>
#include <string>
#include <vector>

#include "ops/interfaces/device_name.h"

namespace irpad {

/// For each of some distinct names, a label that keeps only what tells it from the others: `GPU:1`, `ps/task:0`.
std::vector<std::string> shortLabels(std::span<const DeviceName* const> names);

}  // namespace irpad
