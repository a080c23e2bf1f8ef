#pragma once

#include "views/graph/graph_model.h"

namespace irpad {

/// What colours each node: its device, say, or its value of one attribute.
struct Shading {
  ShadeSource source = ShadeSource::Device;
  std::vector<GraphShade> shades;
  /// By node: an index into `shades`, or -1.
  std::vector<int32_t> ofNode;
};

Shading shadeNodes(const GraphModel& model, const GraphOptions& options);

}  // namespace irpad
