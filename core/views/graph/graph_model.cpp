#include "views/graph/graph_model.h"

#include <algorithm>

#include "support/sort.h"

namespace irpad {

GraphModel::GraphModel(Document& document) : document_(document), graph_(document.module()), problems_(graph_.size()) {
  for (NodeId id = 0; id < graph_.size(); ++id) {
    if (graph_[id].kind == Node::Kind::Argument && !rangeOf(*graph_[id].value).empty()) arguments_.push_back(id);
  }
  stableSort(arguments_.begin(), arguments_.end(),
             [&](NodeId a, NodeId b) { return rangeOf(*graph_[a].value).begin < rangeOf(*graph_[b].value).begin; });

  for (const Diagnostic& diagnostic : document.rawDiagnostics().all()) {
    Problems& problems = problems_[nodeAt(diagnostic.range.begin)];
    problems.errors += diagnostic.severity == Severity::Error ? 1 : 0;
    problems.warnings += diagnostic.severity == Severity::Warning ? 1 : 0;
  }
}

const Outline& GraphModel::outline(const GraphOptions& options) {
  const bool byDevice = options.grouping == Grouping::Device;
  const DeviceMode mode = byDevice ? options.mode : DeviceMode::Effective;
  const std::tuple wanted(options.grouping, mode, options.scenario);
  if (!outline_ || wanted != outlineOptions_) {
    outline_ = std::make_unique<Outline>(graph_, deviceTable(document_, options.scenario), options.grouping, mode);
    outlineOptions_ = wanted;
  }
  return *outline_;
}

NodeId GraphModel::nodeAt(uint32_t offset) const {
  const auto argument = std::partition_point(arguments_.begin(), arguments_.end(),
                                             [&](NodeId id) { return rangeOf(*graph_[id].value).end < offset; });
  if (argument != arguments_.end() && rangeOf(*graph_[*argument].value).touches(offset)) return *argument;
  return graph_.nodeOf(document_.opAt(offset));
}

}  // namespace irpad
