#pragma once

#include "views/graph/graph.h"

namespace irpad {

/// Adds to a finished view what is known of the values in it: their marks, their layouts, and the communication that a
/// change of layout implies. `boxOf` gives the box that answers for a node, or -1.
void describeValues(GraphView& view, Document& document, const Outline& outline, FunctionRef<int32_t(NodeId)> boxOf);

}  // namespace irpad
