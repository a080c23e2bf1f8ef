#pragma once

#include "analysis/devices/device_map.h"
#include "ops/shapes/shape_inference.h"

namespace irpad {

/// Tensors, of which some have no known size. Those are counted apart, never as empty.
struct Volume {
  double bytes = 0;
  uint32_t sized = 0;
  uint32_t unsized = 0;

  void add(std::optional<uint64_t> size);
};

/// A use of a value on another device than the one that has it, or a result that an op leaves on another than its own.
struct Crossing {
  Placeable producer;
  /// For such a result, the op itself.
  const Operation* user;
  const Value* value;
  /// Where that op names the value.
  SourceRange range;
  std::optional<uint64_t> bytes;
};

struct Route {
  DeviceId from;
  DeviceId to;
  /// In text order, control edges too.
  std::vector<Crossing> crossings;
  uint32_t controlEdges = 0;
  /// A tensor is sent once, however many ops use it there.
  Volume volume;
};

struct Load {
  std::vector<const Operation*> ops;
  /// The results of those ops, and the arguments that are on the device.
  Volume volume;
};

/// What each device holds, and what passes between devices.
struct Traffic {
  /// By `DeviceId`.
  std::vector<Load> loads;
  /// Those that are used, ordered by their ends.
  std::vector<Route> routes;
  /// Of those that `needsDevice`.
  uint32_t opsWithoutDevice = 0;
};

/// Without a runtime, no size is known.
Traffic measureTraffic(Operation& root, const DeviceMap& map, const Runtime* runtime, const InferredShapes& shapes);

}  // namespace irpad
