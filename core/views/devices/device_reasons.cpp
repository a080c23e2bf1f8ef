#include "views/devices/device_reasons.h"

#include "ide/op_facts.h"
#include "ops/function.h"
#include "ops/interfaces/node_name.h"
#include "ops/interfaces/placement.h"
#include "views/devices/devices.h"

namespace irpad {
namespace {

std::optional<Mention> mentionIfAny(const Document& document, Placeable placeable) {
  return placeable ? std::optional(mention(document, placeable)) : std::nullopt;
}

std::vector<StepRecord> toRecords(const Document& document, std::span<const PlacementStep> steps) {
  std::vector<StepRecord> records;
  for (const auto& [subject, text, object, device] : steps) {
    records.push_back({mentionIfAny(document, subject), text, mentionIfAny(document, object), device});
  }
  return records;
}

Placeable placeableAt(const Document& document, uint32_t offset) {
  const Operation& op = document.opAt(offset);
  for (const Value* argument : functionArguments(op)) {
    if (!rangeOf(*argument).empty() && rangeOf(*argument).touches(offset)) return {.argument = argument};
  }
  return {.op = &unwrapped(op)};
}

std::optional<DeviceReason> reasonAsWritten(Document& document, const DeviceScene& scene, const Operation& op) {
  std::vector<PlacementStep> steps = scene.runtime->explainAsWritten(op);
  if (steps.empty()) return std::nullopt;
  const DeviceTable& table = deviceTable(document);
  const auto sharedName = [&](std::string_view spelling) {
    const DeviceId id = table.find(spelling);
    return id == kNoDevice ? std::string(spelling) : table.devices()[id].name;
  };
  for (PlacementStep& step : steps) step.device = sharedName(step.device);
  DeviceReason reason{.subject = mention(document, {.op = &op}), .steps = toRecords(document, steps)};
  reason.device = sharedName(effectiveDevice(op));
  return reason;
}

}  // namespace

FaultRecord toRecord(const Document& document, const PlacementFault& fault) {
  FaultRecord record{.code = std::string(fault.code.name),
                     .message = fault.message,
                     .culprit = mentionIfAny(document, fault.culprit),
                     .steps = toRecords(document, fault.steps),
                     .softPlacementHelps = fault.softPlacementHelps,
                     .missingDevice = fault.missingDevice};
  for (const auto& [op, device] : fault.mends) {
    record.mends.push_back({mention(document, {.op = op}), document.indexOf(*op), device});
  }
  return record;
}

std::optional<DeviceReason> deviceReason(Document& document, const Scenario& scenario, uint32_t offset) {
  const DeviceScene& scene = DeviceScene::of(document, scenario.place ? scenario : Scenario{.place = true});
  const Placement* placement = scene.placement.get();
  const Placeable subject = placeableAt(document, document.source().fromUtf16(offset));
  if (!placement) return scene.runtime && subject.op ? reasonAsWritten(document, scene, *subject.op) : std::nullopt;
  const std::vector<PlacementStep> steps = placement->explain(subject);
  if (steps.empty()) return std::nullopt;

  DeviceReason reason{
      .subject = mention(document, subject), .steps = toRecords(document, steps), .omission = placement->omission()};
  if (const std::optional<uint32_t> device = placement->deviceOf(subject)) {
    reason.device = placement->devices()[*device];
    const std::string_view written = subject.op ? effectiveDevice(*subject.op) : argumentDevice(*subject.argument);
    const std::optional<DeviceName> before = DeviceName::parse(written);
    const std::optional<DeviceName> after = DeviceName::parse(reason.device);
    if (before && after && before->conflictsWith(*after)) reason.otherwiseWritten = written;
  }
  return reason;
}

std::vector<Mention> findOps(Document& document, const std::string& name) {
  const SourceText& source = document.source();
  const auto isNamed = [&](const Operation& op) { return nodeName(op) == name; };
  const auto defines = [&](const Operation& op) {
    const auto isIt = [&](const Value& result) { return rangeOf(result).of(source.text()) == name; };
    return std::any_of(op.results().begin(), op.results().end(), isIt);
  };
  const auto isOnLine = [&](const Operation& op) {
    return !sourceOf(op).name.empty() && concat(source.line(sourceOf(op).name.begin)) == name;
  };
  const auto isOfKind = [&](const Operation& op) {
    return op.name() == name || op.name().substr(op.name().find('.') + 1) == name;
  };

  if (name.empty()) return {};
  using Test = FunctionRef<bool(const Operation&)>;
  for (const Test matches : {Test(isNamed), Test(defines), Test(isOnLine), Test(isOfKind)}) {
    HashSet<const Operation*> found;
    for (const Operation* op : document.ops()) {
      if (matches(*op)) found.insert(&unwrapped(*op));
    }
    if (!found.empty()) return mention(document, found.values(), found.size());
  }
  return {};
}

}  // namespace irpad
