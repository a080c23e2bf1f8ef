#include "dialects/tf/placer/device_list.h"

#include <algorithm>
#include <tuple>

#include "ir/placement.h"
#include "support/sort.h"

namespace irpad::tf {
namespace {

std::vector<DeviceName> declaredDevices(const Operation& root) {
  std::vector<DeviceName> devices;
  const auto add = [&](std::string_view text) {
    if (const std::optional<DeviceName> name = DeviceName::parse(text)) devices.push_back(completed(*name));
  };
  const Operation* module = &root;
  while (module->parentOp() && !module->attribute("tf.devices")) module = module->parentOp();
  if (const auto list = module->attribute<ArrayAttr>("tf.devices")) {
    for (const Attribute element : list.elements()) add(stringValue(element));
  } else if (const auto dictionary = module->attribute<DictionaryAttr>("tf.devices")) {
    for (const NamedAttribute& entry : dictionary.entries()) add(entry.name.value());
  }
  return devices;
}

/// The well-formed names that the nodes use, those that say most first.
std::vector<DeviceName> usedNames(const NodeGraph& graph) {
  HashSet<std::string_view> spellings;
  for (NodeIndex index = 0; index < graph.size(); ++index) {
    spellings.insert(graph[index].request);
    if (const Operation* op = graph[index].subject.op) spellings.insert(nodeField(*op, NodeField::AssignedDevice));
  }
  std::vector<DeviceName> names;
  for (const std::string_view spelling : spellings) {
    if (std::optional<DeviceName> name = DeviceName::parse(spelling)) names.push_back(std::move(*name));
  }
  const auto detail = [](const DeviceName& n) {
    return std::tuple(!!n.job, !!n.task, !!n.replica, !!n.type, !!n.index);
  };
  stableSort(names.begin(), names.end(), [&](const auto& a, const auto& b) { return detail(a) > detail(b); });
  return names;
}

}  // namespace

DeviceName completed(DeviceName name) {
  return {name.job.value_or("localhost"), name.replica.value_or(0), name.task.value_or(0), name.type.value_or("CPU"),
          name.index.value_or(0)};
}

std::optional<DeviceName> readListedDevice(std::string_view text) {
  const auto name = DeviceName::parse(text.starts_with('/') ? std::string(text) : concat("/device:", text));
  return name ? std::optional(completed(*name)) : std::nullopt;
}

std::vector<DeviceName> supposeDevices(const Operation& root, const NodeGraph& graph) {
  std::vector<DeviceName> devices = declaredDevices(root);
  if (!devices.empty()) return devices;
  for (DeviceName& name : usedNames(graph)) {
    const bool isFull = name == completed(name);
    const auto serves = [&](const DeviceName& device) { return device.satisfies(name); };
    if (!isFull && std::any_of(devices.begin(), devices.end(), serves)) continue;
    if (!name.job && !devices.empty()) name.job = devices.front().job;
    devices.push_back(completed(name));
    devices.push_back(completed({name.job, name.replica, name.task}));
  }
  if (devices.empty()) devices.push_back(completed({}));
  return devices;
}

void sortByPreference(std::vector<DeviceName>& devices) {
  const auto rank = [](const DeviceName& d) { return std::tuple(d.type != "GPU", d.type != "CPU", d.type, d.str()); };
  stableSort(devices.begin(), devices.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  devices.erase(std::unique(devices.begin(), devices.end()), devices.end());
}

}  // namespace irpad::tf
