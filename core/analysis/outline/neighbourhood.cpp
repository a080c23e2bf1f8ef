// The outline of what is near one node.

#include <algorithm>

#include "analysis/outline/outline.h"
#include "support/sort.h"

namespace irpad {
namespace {

/// On each side: the most boxes in all, and the most that one box brings in. The middle box may bring more.
constexpr size_t kMaxNearBoxes = 48;
constexpr size_t kMaxBrought = 8;
constexpr size_t kMaxBroughtByMiddle = 24;

enum class Direction : uint8_t { Upstream, Downstream };

/// `middle`, and then the nearest nodes first. What `folding` folds is a chip, and no step on the way.
HashSet<NodeId> gatherNear(const OpGraph& graph, NodeId middle, uint32_t depth, Direction direction,
                           const Folding* folding) {
  HashSet<NodeId> found{middle};
  const bool isUp = direction == Direction::Upstream;
  size_t next = 0;
  for (uint32_t step = 0; step < depth && next < found.size(); ++step) {
    for (const size_t ringEnd = found.size(); next < ringEnd; ++next) {
      const NodeId id = found.values()[next];
      const size_t most = std::min(kMaxNearBoxes, found.size() + (id == middle ? kMaxBroughtByMiddle : kMaxBrought));
      for (const Edge& edge : isUp ? graph.inputs(id) : graph.outputs(id)) {
        if (found.size() == most) break;
        const NodeId other = isUp ? edge.from : edge.to;
        const bool isChip = folding && folding->isFolded(other);
        if (edge.kind != EdgeKind::Branch && other != kRootNode && !isChip) found.insert(other);
      }
    }
  }
  return found;
}

/// A chip stands for what feeds a box, so neither the middle nor what it feeds may be one.
Folding foldAround(const OpGraph& graph, NodeId middle, uint32_t depth) {
  const HashSet<NodeId> fed = gatherNear(graph, middle, depth, Direction::Downstream, nullptr);
  return {graph, [&](const Edge& edge) { return !fed.contains(edge.from); }};
}

}  // namespace

Outline::Outline(const OpGraph& graph, const Outline& whole, NodeId middle, uint32_t depth)
    : folding_(foldAround(graph, middle, depth)), scopes_(whole.scopes_), items_(graph.size()) {
  for (NodeId id = 0; id < graph.size(); ++id) items_[id].key = whole[id].key;

  HashSet<NodeId> near = gatherNear(graph, middle, depth, Direction::Upstream, &folding_);
  for (const NodeId id : gatherNear(graph, middle, depth, Direction::Downstream, nullptr)) near.insert(id);
  std::vector<ItemId>& boxes = items_[kRootNode].children;
  boxes = std::move(near).extract();
  stableSort(boxes.begin(), boxes.end(), [&](ItemId a, ItemId b) { return whole[a].position < whole[b].position; });
  for (const ItemId id : boxes) {
    items_[id].parent = kRootNode;
    if (graph[id].isOp()) items_[id].name = fullNameOf(graph, id);
  }
}

}  // namespace irpad
