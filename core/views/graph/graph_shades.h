#pragma once

#include "views/graph/graph_model.h"

namespace irpad {

/// What colours each node: its device, or its value of one attribute.
struct Shading {
  std::vector<GraphShade> shades;
  /// By node: an index into `shades`, or -1.
  std::vector<int32_t> ofNode;
};

Shading shadeNodes(const GraphModel& model, const GraphOptions& options);

}  // namespace irpad
