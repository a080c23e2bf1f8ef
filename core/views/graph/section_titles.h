#pragma once

#include "analysis/outline/op_graph.h"
#include "support/hash_map.h"

namespace irpad {

/// Names a run of ops that has no name by the kinds of op that do its work: "dot_general, exponential, reduce".
class SectionTitles {
 public:
  explicit SectionTitles(const OpGraph& graph) : graph_(graph) {}

  /// There must be at least one.
  std::string titleOf(std::span<const NodeId> ops);

 private:
  const OpGraph& graph_;
  /// How often each kind of op occurs in the whole graph. Counted for the first section.
  HashMap<std::string_view, uint32_t> kindCounts_;
};

}  // namespace irpad
