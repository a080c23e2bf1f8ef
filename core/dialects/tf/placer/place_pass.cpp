#include "dialects/tf/placer/place_pass.h"

#include "dialects/tf/placer/placer.h"
#include "ops/function.h"

namespace irpad::tf {
namespace {

/// Telling one takes linear time.
constexpr size_t kMaxFaults = 20;

using Kind = PassOptionDefinition::Kind;
constexpr std::array kOptions{
    PassOptionDefinition{"devices", Kind::List, "The devices that there are. By default, those that the IR names."},
    PassOptionDefinition{"soft", Kind::Flag, "Give up the type and index of a request that cannot be met."},
    PassOptionDefinition{"cpu-only", Kind::List, "Kinds of op that have no kernel but for the CPU."},
    PassOptionDefinition{"anew", Kind::Flag, "Disregard the devices that are already assigned."},
};

void report(const PlacementFault& fault, Diagnostics& diagnostics) {
  const Report error = diagnostics.error(fault.code, fault.culprit.range()) << fault.message;
  for (const auto& [subject, text, object, device] : fault.steps) {
    const std::string end = object ? quotedName(object) : device;
    if (subject) error.note(subject.range(), concat(quotedName(subject), ' ', text, end.empty() ? "" : " ", end));
  }
}

void assignDevices(Operation& root, const PassRun& run) {
  const PassOptions& options = run.options;
  const Placer placer(root,
                      {options.list("devices"), options.flag("soft"), options.list("cpu-only"), options.flag("anew")});
  for (size_t index = 0; index < std::min(placer.faultCount(), kMaxFaults); ++index) {
    report(placer.fault(index), run.diagnostics);
  }
  if (placer.faultCount() > 0) return;

  root.walk([&](Operation& op) {
    if (const ArrayAttr arguments = placer.argumentAttributes(op)) op.setAttribute(kArgumentAttributes, arguments);
    const std::optional<uint32_t> device = placer.deviceOf({.op = &op});
    const std::string_view key = nodeFieldKey(op, Placement::answerField(op));
    if (device && !key.empty()) op.setAttribute(key, StringAttr::get(op.context(), placer.devices()[*device]));
  });
}

}  // namespace

constinit const Pass kPlacePass{"tf-place", "Assigns devices as TensorFlow's placer does.", kOptions, assignDevices};

}  // namespace irpad::tf
