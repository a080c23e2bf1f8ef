#pragma once

#include "analysis/outline/op_graph.h"

namespace irpad {

/// True for a constant, and for an op that only spreads a scalar constant over a shape.
bool isConstantOrSplat(const OpGraph& graph, NodeId id);

/// Which nodes are drawn as chips on the ops that use them: constants, variables and their reads, short chains fed
/// only by those, and the arguments of a function that has very many. Most of a model's graph is such scaffolding.
class Folding {
 public:
  /// A graph of at most this many nodes is drawn in full.
  static constexpr uint32_t kMaxUnfolded = 48;
  /// Chains are folded only in a graph of more nodes than this.
  static constexpr uint32_t kMaxWithChains = 200;
  /// The most nodes behind one chip. It keeps a computation that starts from a constant from vanishing into its end.
  static constexpr uint32_t kMaxChain = 32;
  /// Further arguments of one block are taken for weights.
  static constexpr uint32_t kMaxArguments = 16;

  /// A node is folded only if `mayFold` accepts the edge to each of its users.
  Folding(const OpGraph& graph, FunctionRef<bool(const Edge&)> mayFold);

  bool isFolded(NodeId id) const { return hosts_[id] != id; }
  /// True if the edge is drawn as a chip, not as a line.
  bool isChip(const Edge& edge) const { return isFolded(edge.from); }
  /// The box that answers for a node: its own, or that of the first user of its data. It is a chip on all its users.
  NodeId hostOf(NodeId id) const { return hosts_[id]; }

 private:
  std::vector<NodeId> hosts_;
};

}  // namespace irpad
