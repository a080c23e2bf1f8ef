#include "views/graph/graph_shades.h"

#include <algorithm>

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

  Shading shading;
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
      .shades = {{"+ added", "added", kGreen}, {"~ changed", "changed", kOrange}, {"↕ moved", "moved", kBlue}}};
  for (NodeId id = 0; id < graph.size(); ++id) {
    const OpChange change =
        graph[id].isOp() ? changeIn(marks, model.document().indexOf(*graph[id].op)) : OpChange::None;
    shading.ofNode.push_back(static_cast<int32_t>(change) - 1);  // The shades are in the order of the enum.
  }
  return shading;
}

}  // namespace

Shading shadeNodes(const GraphModel& model, const GraphOptions& options) {
  const OpGraph& graph = model.graph();
  Shading shading = options.changes           ? shadeByChange(model, *options.changes)
                    : options.colorBy.empty() ? shadeByDevice(model, options)
                                              : shadeByAttribute(graph, options.colorBy);
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (graph[id].isOp() && shading.ofNode[id] >= 0) ++shading.shades[shading.ofNode[id]].ops;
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
  return sorted;
}

}  // namespace irpad
