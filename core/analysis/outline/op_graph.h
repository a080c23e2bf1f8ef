#pragma once

#include <vector>

#include "analysis/devices/device_table.h"
#include "ir/operation.h"
#include "support/hash_map.h"

namespace irpad {

/// An index into an `OpGraph`. A node's parent has a smaller one.
using NodeId = uint32_t;
inline constexpr NodeId kRootNode = 0;
inline constexpr NodeId kNoNode = ~0U;

struct Node {
  enum class Kind : uint8_t {
    Op,
    Argument,
    /// A value that is used and never defined.
    Undefined,
    /// One of an op's several regions. An only region has no node: its contents belong to the op.
    Region,
    /// One of a region's several blocks.
    Block,
  };

  Kind kind = Kind::Op;
  bool hasChildren = false;
  NodeId parent = kNoNode;
  /// A region's or block's place among its siblings.
  uint32_t number = 0;
  /// The op itself, or the one that the region or block is in. Null for a value.
  const Operation* op = nullptr;
  const Value* value = nullptr;
  const Block* block = nullptr;

  bool isOp() const { return kind == Kind::Op; }
  bool isOpWith(Trait trait) const { return isOp() && op->hasTrait(trait); }
  /// True for a terminator, and for the op that gives the result of a function which has none.
  bool isExit() const;
};

enum class EdgeKind : uint8_t { Data, Control, Branch };

/// One use of a value, or one successor of a terminator.
struct Edge {
  NodeId from;
  NodeId to;
  EdgeKind kind;
};

/// IR as a drawing sees it: nested nodes, and edges between any two of them. A wrapper is the node of the op that it
/// wraps, a body that the text only implies has no nodes, and the results that any other body yields come from its
/// terminator. An op that stands for a parameter is an argument, and a function that is fused into an op is inside that
/// op. The IR may be broken, and may have cycles.
class OpGraph {
 public:
  explicit OpGraph(const Operation& root);

  uint32_t size() const { return nodes_.size(); }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  std::span<const Edge> edges() const { return inputs_.edges; }
  /// In order of operands.
  std::span<const Edge> inputs(NodeId id) const { return inputs_.at(id); }
  std::span<const Edge> outputs(NodeId id) const { return outputs_.at(id); }
  /// Every node, each after those that feed it unless they form a cycle, and as late as that allows. Unlike the order
  /// of the text, it keeps an op beside the ops that it needs.
  std::span<const NodeId> postOrder() const { return postOrder_; }

  NodeId nodeOf(const Operation& op) const { return opNodes_[op.id()]; }
  NodeId nodeOf(const Value& value) const { return valueNodes_[value.id()]; }
  /// The op whose results the text names: an op's wrapper if it has one, else the op itself.
  const Operation& writtenOp(NodeId id) const;
  DeviceId deviceOf(NodeId id, const DeviceTable& devices, DeviceMode mode) const;

 private:
  /// Edges ordered by one of their ends.
  struct EdgeIndex {
    std::vector<Edge> edges;
    std::vector<uint32_t> starts;

    void build(std::span<const Edge> unordered, NodeId Edge::* end, size_t nodeCount);
    std::span<const Edge> at(NodeId id) const {
      return std::span(edges).subspan(starts[id], starts[id + 1] - starts[id]);
    }
  };

  NodeId add(Node node);
  void findFusions(const Operation& root);
  void addFusedBody(const Operation& fusion, const Operation& function, NodeId id);
  void addOp(const Operation& op, NodeId parent);
  void addRegion(const Region& region, NodeId parent);
  void connect(const Operation& op, std::vector<Edge>& edges);
  void sortInPostOrder();

  std::vector<Node> nodes_;
  EdgeIndex inputs_;
  EdgeIndex outputs_;
  std::vector<NodeId> postOrder_;
  std::vector<NodeId> opNodes_;
  std::vector<NodeId> valueNodes_;
  std::vector<NodeId> blockNodes_;
  /// From an op to the function that is drawn inside it, and back.
  HashMap<const Operation*, const Operation*> fusedInto_;
  HashMap<const Operation*, const Operation*> fusionOf_;
};

}  // namespace irpad
