#include "views/devices/devices.h"

#include <algorithm>

namespace irpad {

std::vector<DeviceRecord> deviceSummary(Document& document) {
  const DeviceTable& table = deviceTable(document);
  const std::vector<std::string> effectiveLabels = table.labels(DeviceMode::Effective);
  const std::vector<std::string> requestedLabels = table.labels(DeviceMode::Requested);
  std::vector<DeviceRecord> records;
  for (const Device& device : table.devices()) {
    const size_t id = &device - table.devices().data();
    if (!device.occursIn(DeviceMode::Effective) && !device.occursIn(DeviceMode::Requested)) continue;
    const auto& labels = device.occursIn(DeviceMode::Effective) ? effectiveLabels : requestedLabels;
    records.push_back({.name = device.name,
                       .label = labels[id],
                       .color = device.color,
                       .requested = device.ops[DeviceMode::Requested],
                       .assigned = device.ops[DeviceMode::Assigned],
                       .effective = device.ops[DeviceMode::Effective],
                       .arguments = device.arguments[DeviceMode::Effective]});
  }
  return records;
}

std::vector<DeviceStripe> deviceStripes(Document& document, DeviceMode mode, uint32_t firstLine, uint32_t lastLine) {
  const DeviceTable& table = deviceTable(document);
  const SourceText& source = document.source();
  firstLine = std::max(firstLine, source.line(0));
  lastLine = std::min(lastLine, source.line(source.text().size()));
  if (table.devices().empty() || firstLine > lastLine) return {};

  // An op comes before those nested in it, so they paint over it.
  const uint32_t start = source.lineStart(firstLine);
  std::vector<DeviceId> lines(lastLine - firstLine + 1, kNoDevice);
  for (const Operation* op : document.ops()) {
    const SourceRange range = sourceOf(*op).range;
    if (range.empty() || range.end <= start) continue;
    const uint32_t first = std::max(source.line(range.begin), firstLine);
    if (first > lastLine) break;
    const uint32_t last = std::min(source.line(range.end - 1), lastLine);
    for (uint32_t line = first; line <= last; ++line) lines[line - firstLine] = table.deviceOf(*op, mode);
  }

  std::vector<DeviceStripe> stripes;
  for (uint32_t index = 0; index < lines.size(); ++index) {
    if (lines[index] == kNoDevice) continue;
    const Device& device = table.devices()[lines[index]];
    if (index == 0 || lines[index - 1] != lines[index]) {
      stripes.push_back({.firstLine = firstLine + index, .name = device.name, .color = device.color});
    }
    stripes.back().lastLine = firstLine + index;
  }
  return stripes;
}

}  // namespace irpad
