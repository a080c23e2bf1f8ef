#include "views/graph/graph_values.h"

#include "document/analyses.h"
#include "views/costs/exchange_words.h"
#include "views/graph/graph_model.h"

namespace irpad {
namespace {

/// The most different layouts that one box names.
constexpr size_t kMaxLayoutsInLabel = 3;

/// What the graph says of one document's layouts, whatever is open.
struct GraphLayouts {
  /// A collective, or a change of layout that needs none.
  struct Change {
    const Operation* op;
    /// Null if it is no one operand that changes.
    const OpOperand* use;
    std::string_view kind;
    std::string text;
  };

  explicit GraphLayouts(Document& document) {
    Shardings& shardings = shardingsOf(document);
    if (!shardings.mayHaveAny()) return;
    const OpGraph& graph = document.cached<GraphModel>().graph();
    addChanges(document);
    const auto add = [&](NodeId id, const Value& value) {
      const std::optional<ShardedValue> sharded = shardingOf(document, value);
      // Most tensors of a program may be whole, and it would only crowd the graph to say so of each.
      if (!sharded || (sharded->isInferred && sharded->sharding->splitsAs({}))) return;
      ofNode[id].push_back(sharded->sharding);
      if (sharded->isInferred) inferred.insert(id);
    };
    for (NodeId id = kRootNode + 1; id < graph.size(); ++id) {
      if (graph[id].kind == Node::Kind::Argument) add(id, *graph[id].value);
      // The results of an op with a body leave from its terminator, and have their label further up.
      if (!graph[id].isOp() || graph[id].hasChildren) continue;
      for (const Value& result : graph[id].op->results()) add(id, result);
    }
  }

  void addChanges(Document& document) {
    HashSet<const Operation*> communicating;
    for (const Exchange& exchange : document.cached<DocumentCosts>().exchanges.all) {
      std::string axes;
      for (const std::string& axis : axisNamesOf(exchange)) axes += concat(axes.empty() ? " over " : " and ", axis);
      const bool hasOneOperand = !exchange.isPredicted() && exchange.op->operands().size() == 1;
      const OpOperand* use = hasOneOperand ? &exchange.op->operands().front() : exchange.use;
      changes.push_back({exchange.op, use, exchange.kind, concat(exchange.kind, axes)});
      communicating.insert(exchange.op);
    }
    for (const Operation* op : document.ops()) {
      for (const OpOperand& use : communicating.contains(op) ? std::span<OpOperand>() : op->operands()) {
        const std::vector<Collective> steps = shardingsOf(document).communicationAt(use);
        if (steps.size() != 1 || steps.front().kind != Collective::Kind::Slice) continue;
        changes.push_back({op, &use, collectiveName(steps.front().kind), describeCommunication(steps)});
      }
    }
  }

  HashMap<NodeId, std::vector<std::shared_ptr<const Sharding>>> ofNode;
  HashSet<NodeId> inferred;
  std::vector<Change> changes;
};

std::string layoutLabel(std::span<const std::shared_ptr<const Sharding>> shardings) {
  HashSet<std::string> labels;
  for (const auto& sharding : shardings) labels.insert(shardingLabel(*sharding));
  std::string label;
  for (size_t i = 0; i < std::min(labels.size(), kMaxLayoutsInLabel + 1); ++i) {
    label += concat(i > 0 ? " " : "", i < kMaxLayoutsInLabel ? labels.values()[i] : "…");
  }
  return label;
}

void addDescriptionLine(GraphMark& mark, std::string_view heading, std::string_view text) {
  mark.description += concat(mark.description.empty() ? "" : "\n", heading, text);
}

/// One change in full, or several by their kinds: "2 all-gathers, 1 all-reduce".
std::string summariseChanges(std::span<const GraphLayouts::Change* const> changes) {
  if (changes.size() == 1) return changes[0]->text;
  HashMap<std::string_view, int64_t> counts;
  for (const GraphLayouts::Change* change : changes) ++counts[change->kind];
  std::string summary;
  for (const auto& [name, count] : counts) summary += concat(summary.empty() ? "" : ", ", counted(count, name));
  return summary;
}

class ValueDescriber {
 public:
  ValueDescriber(GraphView& view, const OpGraph& graph, const Outline& outline, FunctionRef<int32_t(NodeId)> boxOf)
      : view_(view), graph_(graph), outline_(outline), boxOf_(boxOf) {
    for (GraphEdge& edge : view.edges) {
      if (edge.kind == EdgeKind::Data) edges_[{edge.from, edge.to}] = &edge;
    }
    for (GraphBox& box : view.boxes) {
      shown_[box.mark.key].push_back(&box.mark);
      for (GraphChip& chip : box.chips) shown_[chip.mark.key].push_back(&chip.mark);
    }
  }

  void addMarks(const ValueMarks& marks) {
    view_.markKinds = marks.kinds();
    for (const auto& [value, found] : marks.all()) {
      uint32_t kinds = 0;
      for (const ValueMarks::Found& one : found) kinds |= 1U << one.kind;
      for (const OpOperand& use : value->uses()) {
        if (GraphEdge* edge = edgeOf(use)) edge->marks |= kinds;
      }
      const NodeId node = value->definingOp() ? graph_.nodeOf(*value->definingOp()) : graph_.nodeOf(*value);
      if (node == kNoNode) continue;
      for (GraphMark* mark : shownAs(node)) mark->marks |= kinds;
      if (GraphBox* group = closedGroupAround(node)) group->mark.marks |= kinds;
    }
    for (const auto& [key, places] : shown_) {
      for (GraphMark* mark : places) nameMarks(*mark);
    }
  }

  void addLayouts(const GraphLayouts& layouts) {
    for (const auto& [node, shardings] : layouts.ofNode) {
      for (GraphMark* mark : shownAs(node)) {
        mark->layout = layoutLabel(shardings);
        const bool isInferred = layouts.inferred.contains(node);
        addDescriptionLine(*mark, isInferred ? "Inferred layout: " : "Layout: ", mark->layout);
        if (isInferred) mark->layout += " inferred";
      }
    }
    HashMap<GraphEdge*, std::vector<const GraphLayouts::Change*>> onEdges;
    HashMap<GraphMark*, std::vector<const GraphLayouts::Change*>> inBoxes;
    for (const GraphLayouts::Change& change : layouts.changes) {
      if (graph_.nodeOf(*change.op) == kNoNode) continue;
      if (GraphEdge* edge = change.use ? edgeOf(*change.use) : nullptr) {
        onEdges[edge].push_back(&change);
      } else if (const int32_t box = boxOf_(graph_.nodeOf(*change.op)); box >= 0) {
        inBoxes[&view_.boxes[box].mark].push_back(&change);
      }
    }
    for (const auto& [edge, changes] : onEdges) {
      edge->communication = summariseChanges(changes);
      addDescriptionLine(view_.boxes[edge->to].mark, "On the way in: ", edge->communication);
    }
    for (const auto& [mark, changes] : inBoxes) {
      mark->communication = summariseChanges(changes);
      addDescriptionLine(*mark, "Within it: ", mark->communication);
    }
    view_.layoutChanges = layouts.changes.size();
  }

 private:
  /// Null if the use is inside a box, comes from a chip, or is out of view.
  GraphEdge* edgeOf(const OpOperand& use) const {
    const NodeId source = graph_.nodeOf(use.get());
    if (source == kNoNode || outline_.folding().isFolded(source)) return nullptr;
    const auto found = edges_.find({boxOf_(source), boxOf_(graph_.nodeOf(use.owner()))});
    return found == edges_.end() ? nullptr : found->second;
  }

  /// The node's own box, or its chip on each of its users.
  std::span<GraphMark* const> shownAs(NodeId node) const {
    const auto found = shown_.find(outline_[node].key);
    return found == shown_.end() || boxOf_(node) < 0 ? std::span<GraphMark* const>() : found->second;
  }

  GraphBox* closedGroupAround(NodeId node) const {
    GraphBox* box = boxOf_(node) >= 0 ? &view_.boxes[boxOf_(node)] : nullptr;
    return box && box->kind == BoxKind::Group && !box->isOpen ? box : nullptr;
  }

  void nameMarks(GraphMark& mark) const {
    std::string names;
    for (size_t kind = 0; kind < view_.markKinds.size(); ++kind) {
      if ((mark.marks >> kind & 1) != 0) names += concat(names.empty() ? "" : ", ", view_.markKinds[kind].name);
    }
    if (!names.empty()) addDescriptionLine(mark, "Marked: ", names);
  }

  GraphView& view_;
  const OpGraph& graph_;
  const Outline& outline_;
  FunctionRef<int32_t(NodeId)> boxOf_;
  HashMap<std::pair<uint32_t, uint32_t>, GraphEdge*> edges_;
  /// By key.
  HashMap<uint32_t, std::vector<GraphMark*>> shown_;
};

}  // namespace

void describeValues(GraphView& view, Document& document, const Outline& outline, FunctionRef<int32_t(NodeId)> boxOf) {
  const auto& marks = document.cached<ValueMarks>();
  const auto& layouts = document.cached<GraphLayouts>();
  if (marks.kinds().empty() && layouts.ofNode.empty() && layouts.changes.empty()) return;
  ValueDescriber describer(view, document.cached<GraphModel>().graph(), outline, boxOf);
  describer.addMarks(marks);
  describer.addLayouts(layouts);
}

}  // namespace irpad
