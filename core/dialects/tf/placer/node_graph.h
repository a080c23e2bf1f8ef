#pragma once

#include "ops/interfaces/runtime.h"

namespace irpad::tf {

/// An index into a `NodeGraph`.
using NodeIndex = uint32_t;
inline constexpr NodeIndex kNobody = ~0U;

/// Why two nodes must share a device.
enum class Tie : uint8_t { None, Resource, Reference, Dataset, Loop, Colocation };

/// For messages: its node name, else its kind.
std::string quotedName(Placeable placeable);

/// IR in any of TensorFlow's dialects as the flat graph that its placer sees. Islands and launches are not in it, but
/// the ops inside them are.
class NodeGraph {
 public:
  struct Edge {
    NodeIndex from;
    NodeIndex to;
    bool isControl;
    Tie tie;
  };

  struct Node {
    Placeable subject;
    /// The function or graph that it is in, within which its name counts.
    const Operation* scope = nullptr;
    /// Without the dialect: `MatMul`. Empty for an argument.
    std::string_view kind;
    /// As it is spelled.
    std::string_view request;
    /// Has no data input and one output, which is not a reference. It is placed last, to follow its users.
    bool isGenerator = false;
    /// Has no data input, and its one output is a resource or a reference.
    bool createsState = false;
    std::vector<Edge> inputs;
    std::vector<NodeIndex> users;
  };

  explicit NodeGraph(Operation& root);

  size_t size() const { return nodes_.size(); }
  const Node& operator[](NodeIndex index) const { return nodes_[index]; }
  /// `kNobody` if it is not a node.
  NodeIndex find(Placeable placeable) const;
  /// The node whose device it has: its own or, for a launch, the first inside it. `kNobody` if there is none.
  NodeIndex representativeOf(Placeable placeable) const;
  /// What a colocation calls it. Empty if the text does not tell.
  std::string_view nameOf(NodeIndex index) const;
  /// The order in which TensorFlow imports the nodes: always the first in the text whose inputs are all there.
  std::span<const NodeIndex> order() const { return order_; }

 private:
  void collect(const Operation& op, const Operation* scope);
  void addArguments(const Operation& function);
  NodeIndex sourceOf(const Value& value) const;
  void connect(NodeIndex user);
  void sort();

  std::vector<Node> nodes_;
  std::vector<NodeIndex> order_;
  /// By `Operation::id` and `Value::id`.
  std::vector<NodeIndex> opNodes_;
  std::vector<NodeIndex> argumentNodes_;
  /// The first node inside each.
  HashMap<const Operation*, NodeIndex> launches_;
};

}  // namespace irpad::tf
