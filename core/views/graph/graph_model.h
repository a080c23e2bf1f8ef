#pragma once

#include <memory>
#include <tuple>

#include "views/graph/graph.h"

namespace irpad {

/// What the graph's queries keep with a document.
class GraphModel {
 public:
  struct Problems {
    uint32_t errors = 0;
    uint32_t warnings = 0;
  };

  explicit GraphModel(Document& document);

  Document& document() const { return document_; }
  const OpGraph& graph() const { return graph_; }
  /// Valid until it is asked for with other options.
  const Outline& outline(const GraphOptions& options);
  /// The argument or the innermost op that is written at a byte offset.
  NodeId nodeAt(uint32_t offset) const;
  Problems problemsOf(NodeId id) const { return problems_[id]; }

 private:
  Document& document_;
  OpGraph graph_;
  /// In text order.
  std::vector<NodeId> arguments_;
  std::vector<Problems> problems_;
  std::unique_ptr<Outline> outline_;
  std::tuple<Grouping, DeviceMode, Scenario> outlineOptions_;
};

}  // namespace irpad
