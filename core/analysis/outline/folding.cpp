#include "analysis/outline/folding.h"

#include <algorithm>
#include <numeric>

#include "builtin/shaped_types.h"

namespace irpad {
namespace {

bool isSource(const Node& node) { return node.isOpWith(Trait::Constant) || node.isOpWith(Trait::Variable); }

/// True for an argument that is a variable's handle.
bool isVariableArgument(const OpGraph& graph, NodeId id) {
  const std::span<const Edge> uses = graph.outputs(id);
  return graph[id].kind == Node::Kind::Argument && std::any_of(uses.begin(), uses.end(), [&](const Edge& use) {
           return graph[use.to].isOpWith(Trait::Variable);
         });
}

/// For each node that depends on nothing but constants and variables, the size of the tree that computes it; else 0.
std::vector<uint8_t> measureChains(const OpGraph& graph) {
  const bool foldsChains = graph.size() > Folding::kMaxWithChains;
  std::vector<uint8_t> sizes(graph.size());
  for (const NodeId id : graph.postOrder()) {
    const Node& node = graph[id];
    const std::span<const Edge> inputs = graph.inputs(id);
    if (isVariableArgument(graph, id)) sizes[id] = 1;
    if (!node.isOp() || node.hasChildren || node.op->hasTrait(Trait::Terminator)) continue;
    if (!isSource(node) && !isConstantOrSplat(graph, id) && (!foldsChains || inputs.empty())) continue;
    // On a cycle some input has not been measured yet, which rules the node out.
    size_t size = 1;
    for (const Edge& input : inputs) {
      size += input.kind == EdgeKind::Data && sizes[input.from] > 0 ? sizes[input.from] : Folding::kMaxChain;
    }
    if (size <= Folding::kMaxChain) sizes[id] = static_cast<uint8_t>(size);
  }
  return sizes;
}

}  // namespace

bool isConstantOrSplat(const OpGraph& graph, NodeId id) {
  const Node& node = graph[id];
  if (node.isOpWith(Trait::Constant)) return true;
  if (!node.isOpWith(Trait::Pure) || node.op->operands().size() != 1 || node.op->results().size() != 1) return false;
  const Operation* source = node.op->operand(0).definingOp();
  const auto from = node.op->operand(0).type().dyn_cast_or_null<ShapedType>();
  const auto to = node.op->result(0).type().dyn_cast_or_null<ShapedType>();
  return source && source->hasTrait(Trait::Constant) && from && to && from.hasRank() && from.rank() == 0 &&
         to.hasRank() && to.rank() > 0 && from.elementType() == to.elementType();
}

Folding::Folding(const OpGraph& graph, FunctionRef<bool(const Edge&)> mayFold) : hosts_(graph.size()) {
  std::iota(hosts_.begin(), hosts_.end(), 0);
  if (graph.size() <= kMaxUnfolded) return;

  const std::vector<uint8_t> chainSizes = measureChains(graph);
  std::vector<uint32_t> plainArguments(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (graph[id].kind == Node::Kind::Argument && chainSizes[id] == 0) ++plainArguments[graph[id].parent];
  }

  // Users first, so that each has its host by the time it is asked for it.
  const std::span<const NodeId> order = graph.postOrder();
  for (auto next = order.rbegin(); next != order.rend(); ++next) {
    const Node& node = graph[*next];
    const bool isWeight = node.kind == Node::Kind::Argument && plainArguments[node.parent] > kMaxArguments;
    if (chainSizes[*next] == 0 && !isWeight) continue;
    const bool isChain = node.isOp() && !isSource(node);

    NodeId firstUser = kNoNode;
    bool fitsAll = true;
    for (const Edge& use : graph.outputs(*next)) {
      const Node& user = graph[use.to];
      const bool isData = use.kind == EdgeKind::Data;
      // A chain that is returned is what its function computes.
      fitsAll &= !user.hasChildren && !(isChain && isData && user.isOpWith(Trait::Terminator)) && mayFold(use);
      if (isData) firstUser = std::min(firstUser, use.to);
    }
    if (fitsAll && firstUser != kNoNode) hosts_[*next] = hosts_[firstUser];
  }
}

}  // namespace irpad
