#include "views/graph/graph.h"

#include <algorithm>

#include "views/graph/block_graph.h"
#include "views/graph/graph_labels.h"
#include "views/graph/graph_model.h"
#include "views/graph/graph_shades.h"
#include "views/graph/graph_values.h"

namespace irpad {
namespace {

/// The chips that an op shows while it is closed, and while it is open.
constexpr size_t kChipsWhenClosed = 4;
constexpr size_t kChipsWhenOpen = 100;
/// Of one edge, or of the whole view.
constexpr size_t kMaxCrossingUses = 100;

/// The distinct nodes that are folded directly into one.
std::vector<NodeId> chipsOf(const OpGraph& graph, const Folding& folding, NodeId id) {
  HashSet<NodeId> chips;
  for (const Edge& input : graph.inputs(id)) {
    if (folding.isChip(input)) chips.insert(input.from);
  }
  return std::move(chips).extract();
}

/// Adds up the nodes that one mark stands for.
class Tally {
 public:
  struct Entry {
    bool isOp;
    bool isFolded;
    int32_t shade;
    DeviceId device;
    GraphModel::Problems problems;
  };

  uint32_t crossings = 0;

  void add(const Entry& entry) {
    problems_.errors += entry.problems.errors;
    problems_.warnings += entry.problems.warnings;
    if (!entry.isOp) return;
    Counts& counts = byShade_[entry.shade];
    ++counts.ops;
    counts.boxes += entry.isFolded ? 0 : 1;
    meet(entry.device);
  }

  void add(const Tally& other) {
    problems_.errors += other.problems_.errors;
    problems_.warnings += other.problems_.warnings;
    crossings += other.crossings;
    for (const auto& [shade, counts] : other.byShade_) {
      byShade_[shade].ops += counts.ops;
      byShade_[shade].boxes += counts.boxes;
    }
    if (other.device_) meet(*other.device_);
  }

  /// `kNoDevice` unless all its ops have the same.
  DeviceId device() const { return device_.value_or(kNoDevice); }

  /// The shade of most of its boxes that have one.
  int32_t mainShade() const {
    std::pair<uint32_t, int32_t> best(0, -1);
    for (const auto& [shade, counts] : byShade_) {
      if (shade >= 0 && counts.boxes > best.first) best = {counts.boxes, shade};
    }
    return best.second;
  }

  void writeCounts(GraphMark& mark) const {
    for (const auto& [shade, counts] : byShade_) {
      mark.shares.push_back({shade, counts.ops});
      mark.ops += counts.ops;
    }
    mark.errors = problems_.errors;
    mark.warnings = problems_.warnings;
    mark.crossings = crossings;
  }

 private:
  struct Counts {
    uint32_t ops = 0;
    uint32_t boxes = 0;
  };

  void meet(DeviceId device) { device_ = device_.value_or(device) == device ? device : kNoDevice; }

  HashMap<int32_t, Counts> byShade_;
  GraphModel::Problems problems_;
  std::optional<DeviceId> device_;
};

std::optional<Outline> neighbourhoodFor(GraphModel& model, const SourceText& source, const GraphOptions& options) {
  if (options.depth == 0) return {};
  const NodeId middle = model.nodeAt(source.fromUtf16(options.middle));
  if (middle == kRootNode) return {};
  return Outline(model.graph(), model.outline(options), middle, options.depth);
}

class ViewBuilder {
 public:
  ViewBuilder(Document& document, const GraphOptions& options)
      : document_(document),
        model_(document.cached<GraphModel>()),
        graph_(model_.graph()),
        table_(deviceTable(document, options.scenario)),
        neighbourhood_(neighbourhoodFor(model_, document.source(), options)),
        outline_(neighbourhood_ ? *neighbourhood_ : model_.outline(options)),
        folding_(outline_.folding()),
        shading_(shadeNodes(model_, options)),
        labeller_(document, graph_, table_, outline_, options.mode),
        boxOf_(outline_.size(), -1) {
    for (NodeId id = 0; id < graph_.size(); ++id) devices_.push_back(graph_.deviceOf(id, table_, options.mode));
    for (const uint32_t key : options.opened) overrides_[key] = true;
    for (const uint32_t key : options.closed) overrides_[key] = false;
  }

  GraphView build() && {
    addBoxes();
    tallies_.resize(view_.boxes.size());
    for (NodeId id = kRootNode + 1; id < graph_.size(); ++id) {
      if (boxOfNode(id) >= 0) tallies_[boxOfNode(id)].add(entryFor(id));
      if (!graph_[id].isOp() || shading_.ofNode[id] >= 0) continue;
      view_.unshaded +=
          (shading_.source == ShadeSource::Device ? needsDevice(*graph_[id].op) : !graph_[id].hasChildren) ? 1 : 0;
    }
    addEdges();
    for (size_t index = view_.boxes.size(); index-- > 0;) finishBox(index);
    view_.isNeighbourhood = neighbourhood_.has_value();
    view_.hasBlockGraph = hasBlockGraph(document_);
    view_.shades = std::move(shading_.shades);
    view_.shadedBy = shading_.source;
    describeValues(view_, document_, outline_, [&](NodeId id) { return boxOfNode(id); });
    return std::move(view_);
  }

 private:
  bool isOpen(ItemId id) const {
    const auto found = overrides_.find(outline_[id].key);
    return found == overrides_.end() ? outline_[id].isOpen : found->second;
  }

  /// Makes a box of each item whose parent is open. Any other item belongs to the box of its parent.
  void addBoxes() {
    const std::vector<ItemId>& top = outline_[kRootNode].children;
    for (std::vector<ItemId> pending(top.rbegin(), top.rend()); !pending.empty();) {
      const ItemId id = pending.back();
      const Item& item = outline_[id];
      pending.pop_back();
      pending.insert(pending.end(), item.children.rbegin(), item.children.rend());
      const int32_t around = boxOf_[item.parent];
      const bool isShown = around < 0 || view_.boxes[around].isOpen;
      boxOf_[id] = isShown ? static_cast<int32_t>(view_.boxes.size()) : around;
      if (!isShown) continue;
      view_.boxes.push_back({.kind = kindOf(id), .parent = around, .canOpen = item.isGroup(), .isOpen = isOpen(id)});
      items_.push_back(id);
    }
  }

  BoxKind kindOf(ItemId id) const {
    if (outline_[id].isGroup() || id >= graph_.size()) return BoxKind::Group;
    const Node& node = graph_[id];
    if (node.isOp()) return node.op->definition() ? BoxKind::Op : BoxKind::UnknownOp;
    if (node.value) return node.kind == Node::Kind::Argument ? BoxKind::Argument : BoxKind::Undefined;
    return BoxKind::Group;
  }

  int32_t boxOfNode(NodeId id) const { return boxOf_[folding_.hostOf(id)]; }
  bool crosses(const Edge& edge) const { return table_.conflict(devices_[edge.from], devices_[edge.to]); }

  Tally::Entry entryFor(NodeId id) const {
    return {graph_[id].isOp(), folding_.isFolded(id), shading_.ofNode[id], devices_[id], model_.problemsOf(id)};
  }

  void noteCrossing(const Edge& edge, std::vector<TextRange>& uses) const {
    if (uses.size() == kMaxCrossingUses || !graph_[edge.to].isOp()) return;
    const Operation& user = *graph_[edge.to].op;
    // An op's inputs are its operands, but for those that are absent or that its wrapper has.
    const size_t index = &edge - graph_.inputs(edge.to).data();
    const bool isOperand = index < user.operands().size() && graph_.nodeOf(user.operand(index)) == edge.from;
    const SourceRange use = isOperand ? rangeOf(user.operands()[index]) : SourceRange();
    uses.push_back(document_.toText(use.empty() ? nameRangeOf(user) : use));
  }

  void addEdges() {
    HashMap<uint64_t, uint32_t> indices;
    for (const Edge& edge : graph_.edges()) {
      const int32_t from = boxOfNode(edge.from);
      const int32_t to = boxOfNode(edge.to);
      const uint32_t crossing = crosses(edge) ? 1 : 0;
      view_.crossings += crossing;
      if (crossing) noteCrossing(edge, view_.crossingUses);
      if (from < 0 || to < 0) {
        if (!neighbourhood_ || folding_.isChip(edge)) continue;
        if (from >= 0) ++view_.boxes[from].hiddenOutputs;
        if (to >= 0) ++view_.boxes[to].hiddenInputs;
        continue;
      }
      const bool isLoop = edge.from == edge.to && items_[to] == edge.to;
      if (folding_.isChip(edge) || (from == to && !isLoop)) {
        tallies_[to].crossings += crossing;
        continue;
      }
      const uint64_t ends = uint64_t(from) << 34 | uint64_t(to) << 2 | static_cast<uint8_t>(edge.kind);
      const auto [entry, isNew] = indices.try_emplace(ends, view_.edges.size());
      if (isNew) view_.edges.push_back({.from = uint32_t(from), .to = uint32_t(to), .kind = edge.kind});
      ++view_.edges[entry->second].uses;
      view_.edges[entry->second].crossings += crossing;
      if (crossing) noteCrossing(edge, view_.edges[entry->second].crossingUses);
    }
  }

  /// The boxes in it must be finished already.
  void finishBox(size_t index) {
    GraphBox& box = view_.boxes[index];
    const Tally& tally = tallies_[index];
    const ItemId id = items_[index];
    if (box.parent >= 0) tallies_[box.parent].add(tally);
    labeller_.labelBox(box.mark, id);
    if (outline_[id].kind == Item::Kind::Section) box.outcome = labeller_.outcomeOf(id);
    tally.writeCounts(box.mark);
    if (box.kind == BoxKind::Group) {
      paint(box.mark, tally.mainShade(), tally.device());
      return;
    }
    paint(box.mark, shading_.ofNode[id], devices_[id]);
    // Its chips carry their own marks.
    box.mark.errors = model_.problemsOf(id).errors;
    box.mark.warnings = model_.problemsOf(id).warnings;
    addChips(box, id);
  }

  void paint(GraphMark& mark, int32_t shade, DeviceId device) const {
    mark.shade = shade;
    if (device != kNoDevice) mark.device = table_.devices()[device].name;
  }

  void addChips(GraphBox& box, NodeId host) {
    const std::vector<NodeId> direct = chipsOf(graph_, folding_, host);
    box.canOpen = direct.size() > kChipsWhenClosed || std::any_of(direct.begin(), direct.end(), [&](NodeId id) {
                    return !chipsOf(graph_, folding_, id).empty();
                  });
    box.isOpen &= box.canOpen;
    HashSet<NodeId> listed;
    for (const NodeId id : direct) {
      if (box.chips.size() < (box.isOpen ? kChipsWhenOpen : kChipsWhenClosed)) {
        addChip(box, id, host, 0, listed);
      } else {
        ++box.moreChips;
      }
    }
    // A problem on a chip that is left out must show somewhere.
    for (const NodeId id : behind(std::span(direct).last(box.moreChips))) {
      box.mark.errors += model_.problemsOf(id).errors;
      box.mark.warnings += model_.problemsOf(id).warnings;
    }
  }

  /// The recursion is no deeper than `Folding::kMaxChain`.
  void addChip(GraphBox& box, NodeId id, NodeId user, uint32_t depth, HashSet<NodeId>& listed) {
    if (!listed.insert(id).second) return;
    const std::vector<NodeId> folded = box.isOpen ? std::vector{id} : behind({&id, 1});
    Tally tally;
    tally.crossings = crosses({id, user, EdgeKind::Data}) ? 1 : 0;
    for (const NodeId member : folded) {
      tally.add(entryFor(member));
      if (box.isOpen) continue;
      for (const Edge& input : graph_.inputs(member))
        tally.crossings += folding_.isChip(input) && crosses(input) ? 1 : 0;
    }
    const std::span<const Edge> inputs = graph_.inputs(user);
    const auto givesData = [&](const Edge& input) { return input.from == id && input.kind == EdgeKind::Data; };
    GraphChip& chip = box.chips.emplace_back();
    chip.depth = depth;
    chip.isControl = std::none_of(inputs.begin(), inputs.end(), givesData);
    labeller_.labelChip(chip.mark, folded);
    tally.writeCounts(chip.mark);
    paint(chip.mark, shading_.ofNode[id], devices_[id]);
    if (!box.isOpen) return;
    for (const NodeId input : chipsOf(graph_, folding_, id)) addChip(box, input, id, depth + 1, listed);
  }

  /// `chips`, and then all that is folded into them.
  std::vector<NodeId> behind(std::span<const NodeId> chips) const {
    HashSet<NodeId> found(chips.begin(), chips.end());
    for (size_t next = 0; next < found.size(); ++next) {
      for (const Edge& input : graph_.inputs(found.values()[next])) {
        if (folding_.isChip(input)) found.insert(input.from);
      }
    }
    return std::move(found).extract();
  }

  Document& document_;
  GraphModel& model_;
  const OpGraph& graph_;
  const DeviceTable& table_;
  std::optional<Outline> neighbourhood_;
  const Outline& outline_;
  const Folding& folding_;
  Shading shading_;
  Labeller labeller_;
  /// By node.
  std::vector<DeviceId> devices_;
  HashMap<uint32_t, bool> overrides_;
  /// By item; -1 for the root, for folded nodes, and for what is outside a neighbourhood.
  std::vector<int32_t> boxOf_;
  /// By box.
  std::vector<ItemId> items_;
  std::vector<Tally> tallies_;
  GraphView view_;
};

}  // namespace

GraphView graphView(Document& document, const GraphOptions& options) { return ViewBuilder(document, options).build(); }

GraphPath graphPathTo(Document& document, const GraphOptions& options, uint32_t offset) {
  GraphModel& model = document.cached<GraphModel>();
  const Outline& outline = model.outline(options);
  const NodeId node = model.nodeAt(document.source().fromUtf16(offset));

  GraphPath path;
  for (ItemId id = node; id != kRootNode; id = outline[id].parent) path.keys.push_back(outline[id].key);
  std::reverse(path.keys.begin(), path.keys.end());
  path.toOpen = path.keys.empty() ? 0 : path.keys.size() - 1;
  if (outline.folding().isFolded(node)) {
    const std::vector<NodeId> chips = chipsOf(model.graph(), outline.folding(), outline[node].parent);
    const size_t place = std::find(chips.begin(), chips.end(), node) - chips.begin();
    if (place < std::min(chips.size(), kChipsWhenClosed)) --path.toOpen;
  }
  return path;
}

}  // namespace irpad
