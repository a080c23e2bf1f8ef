#include "views/graph/graph_shades.h"

#include <algorithm>

#include "builtin/call_stack.h"
#include "document/analyses.h"
#include "support/sort.h"
#include "support/strings.h"
#include "views/steps/comparison.h"

namespace irpad {
namespace {

/// More colours than this cannot be told apart, so the rarer values of an attribute share the last.
constexpr size_t kMaxValues = 8;
constexpr size_t kLabelLength = 28;
constexpr size_t kNameLength = 200;

Shading shadeByDevice(const GraphModel& model, const GraphOptions& options) {
  const DeviceTable& table = deviceTable(model.document(), options.scenario);
  const DeviceMode mode = options.mode;
  Shading shading;
  std::vector<std::string> labels = table.labels(mode);
  std::vector<int32_t> shadeOfDevice;
  for (const Device& device : table.devices()) {
    std::string& label = labels[shadeOfDevice.size()];
    shadeOfDevice.push_back(static_cast<int32_t>(shading.shades.size()));
    if (device.occursIn(mode)) shading.shades.push_back({std::move(label), device.name, device.color});
  }
  for (NodeId id = 0; id < model.graph().size(); ++id) {
    const DeviceId device = model.graph().deviceOf(id, table, mode);
    shading.ofNode.push_back(device == kNoDevice ? -1 : shadeOfDevice[device]);
  }
  return shading;
}

Shading shadeByAttribute(const OpGraph& graph, std::string_view key) {
  std::vector<Attribute> values(graph.size());
  HashMap<Attribute, uint32_t> uses;
  for (NodeId id = kRootNode + 1; id < graph.size(); ++id) {
    if (graph[id].isOp()) values[id] = graph[id].op->attribute(key);
    if (values[id]) ++uses[values[id]];
  }

  Shading shading{ShadeSource::Attribute};
  std::vector<Attribute> commonest;
  const size_t ownShades = uses.size() <= kMaxValues ? uses.size() : kMaxValues - 1;
  for (uint32_t color = 0; color < ownShades; ++color) {
    auto& [value, count] =
        *std::max_element(uses.begin(), uses.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
    count = 0;
    commonest.push_back(value);
    shading.shades.push_back({value.abbreviated(kLabelLength), value.abbreviated(kNameLength), color});
  }
  if (ownShades < uses.size()) {
    shading.shades.push_back(
        {"other", counted(static_cast<int64_t>(uses.size() - ownShades), "other value"), kMaxValues - 1});
  }
  for (const Attribute value : values) {
    const auto rank = std::find(commonest.begin(), commonest.end(), value) - commonest.begin();
    shading.ofNode.push_back(value ? static_cast<int32_t>(rank) : -1);
  }
  return shading;
}

Shading shadeByChange(const GraphModel& model, std::string_view marks) {
  const OpGraph& graph = model.graph();
  constexpr uint32_t kGreen = 2;
  constexpr uint32_t kOrange = 1;
  constexpr uint32_t kBlue = 0;
  Shading shading{
      .source = ShadeSource::Change,
      .shades = {{"+ added", "added", kGreen}, {"~ changed", "changed", kOrange}, {"↕ moved", "moved", kBlue}}};
  for (NodeId id = 0; id < graph.size(); ++id) {
    const OpChange change =
        graph[id].isOp() ? changeIn(marks, model.document().indexOf(*graph[id].op)) : OpChange::None;
    shading.ofNode.push_back(static_cast<int32_t>(change) - 1);  // The shades are in the order of the enum.
  }
  return shading;
}

/// "data + model": the mesh axes that a value is split over, whichever dimensions they split. Layouts are too many to
/// give each a colour, and a box says its own in words.
std::string splittingAxesOf(const Sharding& sharding) {
  std::vector<std::string> names;
  int64_t tiles = 1;
  for (size_t dimension = 0; dimension < sharding.dimensions.size(); ++dimension) {
    tiles *= sharding.tileCount(dimension);
    for (const AxisRef axis : sharding.axesOf(dimension)) names.emplace_back(sharding.mesh->nameOf(axis));
  }
  if (sharding.isMaximal()) return shardingLabel(sharding);
  if (names.empty()) return sharding.manual.empty() ? "not split" : "manual";
  if (sharding.mesh->isImplied) return concat(tiles, " tiles");
  stableSort(names.begin(), names.end());
  std::string label;
  for (const std::string& name : names) label += concat(label.empty() ? "" : " + ", name);
  return label;
}

struct ShadingBySharding : Shading {
  explicit ShadingBySharding(Document& document) : Shading{ShadeSource::Sharding} {
    const OpGraph& graph = document.cached<GraphModel>().graph();
    ofNode.assign(graph.size(), -1);
    if (!shardingsOf(document).mayHaveAny()) return;
    std::vector<std::string> labels(graph.size());
    HashSet<std::string> distinct;
    for (NodeId id = kRootNode + 1; id < graph.size(); ++id) {
      const Node& node = graph[id];
      const Value* value = node.isOp() && !node.op->results().empty() ? &node.op->result(0) : node.value;
      const std::optional<ShardedValue> sharded = value ? shardingOf(document, *value) : std::nullopt;
      if (sharded) distinct.insert(labels[id] = splittingAxesOf(*sharded->sharding));
    }
    // In alphabetical order, so that two versions of a program have the same colours.
    std::vector<std::string> sorted = std::move(distinct).extract();
    stableSort(sorted.begin(), sorted.end());
    for (const std::string& label : sorted) {
      shades.push_back({abbreviated(label, kLabelLength), concat("Sharding: ", abbreviated(label, kNameLength)),
                        static_cast<uint32_t>(shades.size())});
    }
    for (NodeId id = kRootNode + 1; id < graph.size(); ++id) {
      if (labels[id].empty()) continue;
      ofNode[id] = static_cast<int32_t>(std::lower_bound(sorted.begin(), sorted.end(), labels[id]) - sorted.begin());
    }
  }
};

Shading shadeByOrigin(const OpGraph& graph, const SourceLine& origin) {
  constexpr uint32_t kOrange = 1;
  Shading shading{ShadeSource::Origin,
                  {{concat(abbreviated(fileNameOf(origin.path), kLabelLength), ':', origin.line),
                    concat(abbreviated(origin.path, kNameLength), ':', origin.line), kOrange}}};
  FrameFinder finder(origin.path, origin.line);
  for (NodeId id = 0; id < graph.size(); ++id) {
    shading.ofNode.push_back(graph[id].isOp() && finder.findIn(graph[id].op->location.attribute) ? 0 : -1);
  }
  return shading;
}

Shading chooseShading(const GraphModel& model, const GraphOptions& options) {
  if (options.origin) return shadeByOrigin(model.graph(), *options.origin);
  if (options.changes) return shadeByChange(model, *options.changes);
  if (options.colorBy == kBySharding) return model.document().cached<ShadingBySharding>();
  if (!options.colorBy.empty()) return shadeByAttribute(model.graph(), options.colorBy);
  Shading byDevice = shadeByDevice(model, options);
  if (!byDevice.shades.empty() || options.mode != DeviceMode::Effective) return byDevice;
  const Shading& bySharding = model.document().cached<ShadingBySharding>();
  return bySharding.shades.empty() ? byDevice : bySharding;
}

}  // namespace

Shading shadeNodes(const GraphModel& model, const GraphOptions& options) {
  const OpGraph& graph = model.graph();
  Shading shading = chooseShading(model, options);
  for (NodeId id = 0; id < graph.size(); ++id) {
    // Arguments have shardings too.
    const bool counts = graph[id].isOp() || shading.source == ShadeSource::Sharding;
    if (counts && shading.ofNode[id] >= 0) ++shading.shades[shading.ofNode[id]].ops;
  }
  return shading;
}

std::vector<std::string> graphAttributes(Document& document) {
  HashSet<Attribute> dictionaries;
  for (const Operation* op : document.ops().subspan(1)) {
    dictionaries.insert(op->properties());
    dictionaries.insert(op->attributes());
  }
  HashSet<std::string> keys;
  for (const Attribute attribute : dictionaries) {
    const auto dictionary = attribute.dyn_cast_or_null<DictionaryAttr>();
    if (!dictionary) continue;
    for (const NamedAttribute entry : dictionary.entries()) keys.emplace(entry.name.value());
  }
  std::vector<std::string> sorted = std::move(keys).extract();
  stableSort(sorted.begin(), sorted.end());
  if (shardingsOf(document).mayHaveAny()) sorted.emplace(sorted.begin(), kBySharding);
  return sorted;
}

}  // namespace irpad
