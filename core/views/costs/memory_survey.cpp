#include "views/costs/memory_survey.h"

#include <algorithm>

#include "support/sort.h"
#include "views/costs/document_costs.h"

namespace irpad {
namespace {

constexpr size_t kMostPoints = 400;
constexpr size_t kMostHeld = 5;
/// A tensor is large if it has this many bytes, and this share of the peak.
constexpr double kLargeBytes = 1e6;
constexpr double kLargeShare = 0.01;

struct DocumentMemory {
  explicit DocumentMemory(Document& document) : devices(deviceTable(document)) {
    const auto& costs = document.cached<DocumentCosts>();
    all = measureMemory(costs.program, costs.exchanges.all, devices);
  }

  DeviceMap devices;
  std::vector<DeviceMemory> all;
};

MemoryPoint pointAt(Document& document, uint32_t step, double bytes) {
  const Execution& execution = document.cached<DocumentCosts>().program.execution();
  const SourceRange place = placeOf(step < execution.steps().size() ? *execution.steps()[step].op : execution.entry());
  return {bytes, document.source().lineColumn(place.begin).line, document.toText(place).from};
}

std::vector<HeldTensor> largestOf(Document& document, std::vector<Allotment> buffers) {
  stableSort(buffers.begin(), buffers.end(), [](const Allotment& a, const Allotment& b) { return a.bytes > b.bytes; });
  std::vector<HeldTensor> held;
  for (const Allotment& buffer : std::span(buffers).first(std::min(buffers.size(), kMostHeld))) {
    const Value& value = *document.cached<DocumentCosts>().program.execution().tensors()[buffer.tensor].value;
    const SourceRange place =
        rangeOf(value).empty() && value.definingOp() ? placeOf(*value.definingOp()) : rangeOf(value);
    const std::string_view detail = buffer.kind == Allotment::Kind::Copy         ? "copy"
                                    : buffer.isArgument() || !value.definingOp() ? "argument"
                                                                                 : shortKindOf(*value.definingOp());
    held.push_back({tensorNameOf(document, buffer.tensor), std::string(detail), buffer.bytes,
                    document.source().lineColumn(place.begin).line, document.toText(place).from});
  }
  return held;
}

}  // namespace

MemorySurvey surveyMemory(Document& document, uint32_t device) {
  const SplitProgram& program = document.cached<DocumentCosts>().program;
  const auto& [devices, all] = document.cached<DocumentMemory>();
  const DeviceMemory& memory = all[std::min<size_t>(device, all.size() - 1)];
  MemorySurvey survey{.peakBytes = memory.peakBytes,
                      .peakLine = pointAt(document, memory.peakStep, 0).line,
                      .isFused = program.execution().hasFusions(),
                      .omissions = generalOmissionsOf(document)};
  for (const DeviceMemory& one : all) {
    survey.devices.push_back(one.device == kNoDevice ? "" : devices.devices()[one.device].name);
  }
  if (memory.unsized > 0)
    survey.omissions.push_back(concat("The size of ", counted(memory.unsized, "tensor"), " is not known."));

  std::vector<Allotment> atPeak;
  std::vector<Allotment> whole;
  for (const Allotment& buffer : memory.buffers) {
    if (buffer.isArgument()) survey.argumentBytes += buffer.bytes;
    if (buffer.kind == Allotment::Kind::Donated) survey.donatedBytes += buffer.bytes;
    if (buffer.first <= memory.peakStep && memory.peakStep <= buffer.last) atPeak.push_back(buffer);
    const Sharding* sharding = program[buffer.tensor].sharding.get();
    if (!sharding && program.mesh() && !program.isPartitioned() && !program[buffer.tensor].isScalar())
      ++survey.unsplitCount;
    const bool isLarge = buffer.bytes >= std::max(kLargeBytes, kLargeShare * memory.peakBytes);
    const bool isOnMesh = program.mesh() && program.mesh()->deviceCount() > 1;
    if (isLarge && isOnMesh && sharding && !sharding->isMaximal() &&
        buffer.bytes == program[buffer.tensor].wholeBytes() && sharding->manual.empty() && sharding->partial.empty()) {
      whole.push_back(buffer);
    }
  }
  survey.wholeCount = whole.size();
  survey.whole = largestOf(document, std::move(whole));
  survey.largest = largestOf(document, std::move(atPeak));

  const std::vector<double> live = memory.timeline(program.execution().steps().size());
  const size_t run = (live.size() + kMostPoints - 1) / kMostPoints;
  for (size_t first = 0; first < live.size(); first += run) {
    const auto steps = std::span(live).subspan(first, std::min(run, live.size() - first));
    const auto fullest = std::ranges::max_element(steps);
    survey.timeline.push_back(pointAt(document, first + (fullest - steps.begin()), *fullest));
  }
  return survey;
}

}  // namespace irpad
