#pragma once

// What a device holds while a program runs. A tensor lives from the step that makes it to the last that uses it. A
// compiler that fuses ops never stores most of them, so for IR that is not compiled yet this is a generous estimate.

#include "analysis/costs/exchanges.h"
#include "analysis/devices/device_map.h"

namespace irpad {

struct Allotment {
  Execution::Slot tensor;
  double bytes;
  /// Steps. It is there during both.
  uint32_t first;
  uint32_t last;
  enum class Kind : uint8_t {
    Argument,
    /// An argument that the caller gives up, so that its room is free after its last use.
    Donated,
    Computed,
    /// The tensor as an op needs it or leaves it: split otherwise, or on another device.
    Copy,
  } kind;

  bool isArgument() const { return kind == Kind::Argument || kind == Kind::Donated; }
};

struct DeviceMemory {
  /// `kNoDevice` for what names none, and for a program that all devices of a mesh run alike.
  DeviceId device = kNoDevice;
  std::vector<Allotment> buffers;
  /// Tensors that are left out, as their size is not known.
  uint32_t unsized = 0;
  double peakBytes = 0;
  uint32_t peakStep = 0;

  /// The bytes that are live during each step.
  std::vector<double> timeline(size_t stepCount) const;
};

/// One for each device that holds anything, the fullest first. There is always at least one.
std::vector<DeviceMemory> measureMemory(const SplitProgram& program, std::span<const Exchange> exchanges,
                                        const DeviceMap& devices);

}  // namespace irpad
