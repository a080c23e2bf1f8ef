#include "views/graph/graph_labels.h"

#include <algorithm>
#include <cmath>

#include "builtin/shaped_types.h"
#include "ir/describer.h"
#include "ops/interfaces/node_name.h"
#include "ops/symbols.h"

namespace irpad {
namespace {

/// More than a box has room for, and few enough that a huge name costs nothing.
constexpr size_t kTextLength = 120;
constexpr size_t kMainOps = 3;
/// What fits the title of a section.
constexpr size_t kMainOpsLength = 34;
constexpr size_t kMaxRankShown = 8;
constexpr size_t kMaxTypesShown = 4;
constexpr int64_t kMaxElementsShown = 12;

std::string shortened(std::string_view text) { return abbreviated(text, kTextLength); }

std::string lastPart(std::string_view name) { return shortened(name.substr(name.rfind('/') + 1)); }

std::string_view withoutDialect(std::string_view name) { return name.substr(name.find('.') + 1); }

void append(std::string& text, std::string_view separator, std::string_view part) {
  if (!text.empty() && !part.empty()) text += separator;
  text += part;
}

/// The shape that a dialect's own type says it has.
class DescribedShape final : public Describer {
 public:
  explicit DescribedShape(Type type) { type.descriptor().describe(*type.storage(), *this); }

  void fact(std::string_view, std::string_view) override {}
  void part(std::string_view, Handle) override {}
  void shape(Shape described) override { sizes.assign(described.begin(), described.end()); }
  void numberLine(const NumberLine&) override {}

  std::vector<int64_t> sizes;
};

std::string spellShape(Shape shape) {
  if (shape.size() > kMaxRankShown) return {};
  std::string text;
  for (const int64_t size : shape) append(text, "×", size < 0 ? "?" : concat(size));
  return text;
}

/// `8×?×3`, or the type of a scalar. Empty if there is nothing to tell.
std::string shapeOf(Type type) {
  if (!type || type.isPoisoned() || type.isIn(kControlType)) return {};
  const auto shaped = type.dyn_cast<ShapedType>();
  if (!shaped) {
    const DescribedShape described(type);
    return described.sizes.empty() ? type.abbreviated(kTextLength) : spellShape(described.sizes);
  }
  if (shaped.hasRank() && shaped.rank() == 0) return shaped.elementType().abbreviated(kTextLength);
  return spellShape(shaped.shape());
}

/// `[1, 2]` of `dense<[1, 2]> : tensor<2xi32>`, on one line.
std::string bareLiteral(std::string_view text) {
  text = text.substr(0, text.rfind(" : "));
  if (const size_t open = text.find('<'); text.size() > 2 && text.ends_with('>') && open < text.size() - 2) {
    text = text.substr(open + 1, text.size() - open - 2);
  }
  std::string literal = shortened(text);
  std::replace_if(literal.begin(), literal.end(), [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  literal.erase(std::unique(literal.begin(), literal.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
                literal.end());
  return literal;
}

/// The value of a constant op as it is written: its first attribute that has a type, else the one called `value`.
std::string constantOf(const Operation& op, std::string_view text) {
  for (const Attribute holder : {op.properties(), Attribute(op.attributes())}) {
    const auto dictionary = holder.dyn_cast_or_null<DictionaryAttr>();
    if (!dictionary) continue;
    for (const NamedAttribute entry : dictionary.entries()) {
      if (!entry.value.type()) continue;
      const SourceRange written = sourceOf(op).find(entry.name.value()).value;
      // The first few of a kernel's numbers say less than its shape.
      const auto shaped = entry.value.type().dyn_cast<ShapedType>();
      if (shaped && shaped.elementCount().value_or(0) > kMaxElementsShown) {
        return concat("constant ", shapeOf(shaped), "×", shaped.elementType().abbreviated(kTextLength));
      }
      return written.empty() ? bareLiteral(entry.value.abbreviated(kTextLength)) : bareLiteral(written.of(text));
    }
  }
  return bareLiteral(sourceOf(op).find("value").value.of(text));
}

/// The symbols that an op's attributes name, such as the function that it calls.
std::string symbolsOf(const Operation& op) {
  std::string text;
  const auto visit = [&](Handle handle) {
    const auto symbol = handle.dyn_cast<SymbolRefAttr>();
    if (symbol && text.size() < kTextLength) append(text, ", ", concat('@', shortened(symbol.leaf())));
  };
  if (op.properties()) op.properties().walk(visit);
  op.attributes().walk(visit);
  return text;
}

std::string describeResults(const Operation& op) {
  std::string text;
  for (const Value& result : op.results()) {
    const Type type = result.type();
    if (result.index() == kMaxTypesShown) return text + ", …";
    if (type && !type.isIn(kControlType)) append(text, ", ", type.abbreviated(kTextLength));
  }
  return text;
}

size_t countAttributes(const Operation& op) {
  const auto properties = op.properties().dyn_cast_or_null<DictionaryAttr>();
  return op.attributes().entries().size() + (properties ? properties.entries().size() : 0);
}

}  // namespace

Labeller::Labeller(Document& document, const OpGraph& graph, const DeviceTable& devices, const Outline& outline,
                   DeviceMode mode)
    : source_(document.source()),
      shapes_(inferredShapesOf(document)),
      graph_(graph),
      outline_(outline),
      deviceLabels_(devices.labels(mode)) {}

void Labeller::labelBox(GraphMark& mark, ItemId id) const {
  const Item& item = outline_[id];
  mark.key = item.key;
  switch (item.kind) {
    case Item::Kind::Node:
      return labelNode(mark, id);
    case Item::Kind::Section:
      return labelSection(mark, id);
    case Item::Kind::Scope:
      mark.title = shortened(item.name);
      return;
    case Item::Kind::Family:
      mark.title = shortened(item.name) + "*";
      return;
    case Item::Kind::Device:
      mark.title = deviceLabels_[item.device];
      return;
  }
}

void Labeller::labelChip(GraphMark& mark, std::span<const NodeId> folded) const {
  const Node& head = graph_[folded.front()];
  mark.key = outline_[folded.front()].key;
  labelNode(mark, folded.front());
  if (!head.isOp()) return;
  mark.title = shortened(withoutDialect(head.op->name()));
  if (head.op->hasTrait(Trait::Constant)) return;
  if (const std::string_view name = nodeName(*head.op); !name.empty()) mark.detail = lastPart(name);

  // The variables that it starts from say more than its last step does.
  std::string variables;
  for (const NodeId id : folded) {
    const Node& node = graph_[id];
    if (!graph_.inputs(id).empty() || node.isOpWith(Trait::Constant)) continue;
    const std::string_view name = node.isOp() ? nodeName(*node.op) : rangeOf(*node.value).of(source_.text());
    append(variables, ", ", lastPart(name));
  }
  if (!variables.empty()) mark.detail = std::move(variables);
}

void Labeller::labelNode(GraphMark& mark, NodeId id) const {
  const Node& node = graph_[id];
  if (const SourceRange range = rangeOfNode(id); !range.empty())
    mark.offset = static_cast<int32_t>(source_.toUtf16(range.begin));
  switch (node.kind) {
    case Node::Kind::Op:
      return labelOp(mark, id);
    case Node::Kind::Argument:
    case Node::Kind::Undefined:
      mark.title = shortened(rangeOfNode(id).of(source_.text()));
      if (mark.title.empty()) mark.title = concat("argument ", node.value->index());
      mark.detail = node.kind == Node::Kind::Argument ? writtenShapeOf(*node.value) : "undefined";
      mark.inferredShape = shortened(describeInferredShape(shapes_, *node.value));
      if (node.value->type()) mark.description = node.value->type().abbreviated(kTextLength);
      return;
    case Node::Kind::Region: {
      const OpDefinition* definition = node.op->definition();
      if (definition && definition->regions.size() == 1 && definition->regions[0].arity == Arity::Variadic) {
        mark.title = concat(definition->regions[0].name, ' ', node.number + 1);
        return;
      }
      const bool isNamed = definition && definition->regions.size() == node.op->regions().size();
      mark.title = isNamed ? std::string(definition->regions[node.number].name) : concat("region ", node.number);
      return;
    }
    case Node::Kind::Block:
      mark.title = labelOf(*node.block).empty() ? "entry" : shortened(labelOf(*node.block).of(source_.text()));
      return;
  }
}

void Labeller::labelOp(GraphMark& mark, NodeId id) const {
  const Operation& op = *graph_[id].op;
  mark.op = mark.title = shortened(op.name());
  append(mark.description, "\n", shortened(nodeName(op)));
  append(mark.description, "\n", describeResults(op));
  if (const StringAttr symbol = symbolName(op)) {
    mark.detail = std::exchange(mark.title, concat('@', shortened(symbol.value())));
    return;
  }

  if (!op.results().empty()) mark.inferredShape = shortened(describeInferredShape(shapes_, op.result(0)));
  mark.detail = op.hasTrait(Trait::Constant) ? constantOf(op, source_.text()) : symbolsOf(op);
  if (!mark.detail.empty()) return;
  const std::string_view name = outline_[id].name;
  // The results of a wrapped op go by the names of its wrapper's.
  const Operation& written = graph_.writtenOp(id);
  if (!name.empty()) {
    mark.detail = shortened(name);
  } else if (!written.results().empty()) {
    mark.detail = nameAndShape(written.result(0));
  }
}

std::string Labeller::writtenShapeOf(const Value& value) const {
  return shapes_.learntOf(value).shape.hasRank() ? "" : shapeOf(value.type());
}

std::string Labeller::nameAndShape(const Value& value) const {
  std::string text = shortened(rangeOf(value).of(source_.text()));
  append(text, " · ", writtenShapeOf(value));
  return text;
}

void Labeller::forEachIn(ItemId group, FunctionRef<void(ItemId)> visit) const {
  for (std::vector<ItemId> pending{group}; !pending.empty();) {
    const ItemId next = pending.back();
    pending.pop_back();
    pending.insert(pending.end(), outline_[next].children.rbegin(), outline_[next].children.rend());
    if (next != group) visit(next);
  }
}

bool Labeller::endsTwig(ItemId id) const {
  if (id >= graph_.size() || !outline_[id].isTwig || !graph_[id].isOp()) return false;
  const std::span<const Edge> uses = graph_.outputs(id);
  return !graph_[id].isOpWith(Trait::Terminator) && std::all_of(uses.begin(), uses.end(), [&](const Edge& use) {
    return use.kind != EdgeKind::Data || graph_[use.to].isOpWith(Trait::Terminator);
  });
}

std::string Labeller::outcomeOf(ItemId section) const {
  if (outline_[section].isTwig) {
    int64_t ends = 0;
    forEachIn(section, [&](ItemId id) { ends += endsTwig(id) ? 1 : 0; });
    if (ends > 1) return concat(ends, " short branches");
  }
  ItemId last = section;
  while (last >= graph_.size()) last = outline_[last].children.back();
  if (!graph_[last].isOp()) return {};
  const Operation& op = *graph_[last].op;
  const bool returns = op.hasTrait(Trait::Terminator) && !op.operands().empty();
  if (!returns && op.results().empty()) return {};
  const Value& value = returns ? op.operand(0) : op.result(0);
  std::string shape = writtenShapeOf(value);
  if (shape.empty()) shape = shortened(describeInferredShape(shapes_, value));
  return shape.empty() ? shape : concat("→ ", shape);
}

/// An op tells the more about a section the more of its kind are there, the fewer are elsewhere, and the more
/// attributes it has: it is convolutions and products that need them, not additions.
std::string Labeller::mainOpsOf(std::span<const NodeId> ops) const {
  if (kindCounts_.empty()) {
    for (NodeId id = 0; id < graph_.size(); ++id) {
      if (graph_[id].isOp()) ++kindCounts_[graph_[id].op->name()];
    }
  }
  struct Presence {
    double ops = 0;
    double weight = 0;
  };
  HashMap<std::string_view, Presence> kinds;
  for (const NodeId id : ops) {
    Presence& presence = kinds[graph_[id].op->name()];
    presence.ops += 1;
    presence.weight += static_cast<double>(std::max<size_t>(1, countAttributes(*graph_[id].op)));
  }
  for (auto& [kind, presence] : kinds) presence.weight *= std::sqrt(presence.ops / kindCounts_[kind]);

  std::string title;
  for (size_t rank = 0; rank < std::min(kMainOps, kinds.size()); ++rank) {
    auto& [kind, presence] = *std::max_element(
        kinds.begin(), kinds.end(), [](const auto& a, const auto& b) { return a.second.weight < b.second.weight; });
    presence.weight = 0;
    if (rank > 0 && title.size() + withoutDialect(kind).size() > kMainOpsLength) break;
    append(title, ", ", shortened(withoutDialect(kind)));
  }
  return title;
}

void Labeller::labelSection(GraphMark& mark, ItemId id) const {
  std::vector<NodeId> ops;
  std::vector<NodeId> ends;
  std::vector<ItemId> named;
  uint32_t begin = ~0U;
  uint32_t end = 0;
  forEachIn(id, [&](ItemId next) {
    const Item& item = outline_[next];
    const bool isOp = item.kind == Item::Kind::Node && graph_[next].isOp();
    const bool isMember = outline_[item.parent].kind == Item::Kind::Section;
    if (isMember && item.isGroup() && (!item.name.empty() || (isOp && symbolName(*graph_[next].op))))
      named.push_back(next);
    if (!isOp || rangeOfNode(next).empty()) return;
    ops.push_back(next);
    if (endsTwig(next)) ends.push_back(next);
    begin = std::min(begin, rangeOfNode(next).begin);
    end = std::max(end, rangeOfNode(next).begin);
  });
  if (ops.empty()) {
    mark.title = counted(outline_[id].boxes, "value");
    return;
  }
  mark.detail = concat("lines ", source_.line(begin), "–", source_.line(end));

  if (named.size() > 1 && 2 * named.size() > outline_[id].children.size()) {
    for (const ItemId member : {named.front(), named.back()}) {
      GraphMark label;
      labelBox(label, member);
      append(mark.title, " … ", label.title);
    }
    return;
  }
  // Twigs are there for what they end in.
  mark.title = mainOpsOf(outline_[id].isTwig && ends.size() > 1 ? ends : ops);
}

SourceRange Labeller::rangeOfNode(NodeId id) const {
  const Node& node = graph_[id];
  if (node.value) return rangeOf(*node.value);
  return node.isOp() ? nameRangeOf(*node.op) : SourceRange();
}

}  // namespace irpad
