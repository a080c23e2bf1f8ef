#include "analysis/devices/device_labels.h"

#include <bitset>

#include "support/hash_map.h"
#include "support/strings.h"

namespace irpad {
namespace {

/// Type and index are one part, since neither reads well alone.
enum Part : uint8_t { Job, Replica, Task, TypeAndIndex, PartCount };
using Parts = std::bitset<PartCount>;

std::string spell(const DeviceName& name, size_t part) {
  if (part == Job) return name.job.value_or("");
  if (part == Replica) return name.replica ? concat("replica:", *name.replica) : "";
  if (part == Task) return name.task ? concat("task:", *name.task) : "";
  return name.index ? concat(name.type.value_or("*"), ':', *name.index) : name.type.value_or("");
}

std::string label(const DeviceName& name, Parts parts) {
  std::string text;
  for (size_t part = 0; part < PartCount; ++part) {
    const std::string spelled = parts[part] ? spell(name, part) : "";
    if (!text.empty() && !spelled.empty()) text += '/';
    text += spelled;
  }
  return text;
}

/// How many different labels `parts` would give, not counting the empty one.
size_t countLabels(std::span<const DeviceName* const> names, Parts parts) {
  HashSet<std::string> labels;
  for (const DeviceName* name : names) labels.insert(label(*name, parts));
  return labels.size() - labels.count("");
}

}  // namespace

std::vector<std::string> shortLabels(std::span<const DeviceName* const> names) {
  Parts parts;
  for (size_t part = 0; part < PartCount; ++part) parts[part] = countLabels(names, Parts().set(part)) > 1;
  // What is left are names that differ only in which parts they have.
  for (const Part part : {TypeAndIndex, Job, Task, Replica}) {
    if (countLabels(names, Parts(parts).set(part)) > countLabels(names, parts)) parts.set(part);
  }

  // A job may be called like a type of device, and then only the full names differ.
  const bool isAmbiguous = countLabels(names, parts) < names.size();
  std::vector<std::string> labels;
  labels.reserve(names.size());
  for (const DeviceName* name : names) labels.push_back(isAmbiguous ? name->str() : label(*name, parts));
  return labels;
}

}  // namespace irpad
