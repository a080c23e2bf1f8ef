#include "views/devices/device_moves.h"

#include <algorithm>

#include "ide/edits/splices.h"
#include "ide/edits/written_attributes.h"
#include "ide/op_facts.h"
#include "ops/attribute_places.h"
#include "ops/function.h"
#include "ops/interfaces/device_name.h"
#include "ops/interfaces/node_name.h"
#include "ops/symbols.h"
#include "support/sort.h"

namespace irpad {
namespace {

/// A name may have any number of slashes, and each scope costs a walk.
constexpr size_t kMaxNameScopes = 8;

struct Scope {
  MoveScope::Kind kind;
  std::string name;
  std::vector<const Operation*> ops;
};

bool isMovable(const Operation& op) {
  return !sourceOf(op).range.empty() && !op.hasTrait(Trait::Terminator) &&
         !nodeFieldKey(op, NodeField::RequestedDevice).empty();
}

std::vector<Scope> scopesOf(Document& document, TextRange selection) {
  std::vector<Scope> scopes;
  const auto offer = [&](MoveScope::Kind kind, std::string name, Operation& root, FunctionRef<bool(Operation&)> holds) {
    Scope scope{kind, std::move(name)};
    root.walk([&](Operation& op) {
      if (isMovable(op) && holds(op)) scope.ops.push_back(&op);
    });
    if (scope.ops.empty() || (!scopes.empty() && scopes.back().ops == scope.ops)) return;
    if (kind == MoveScope::Kind::Selection && scope.ops.size() == 1) return;
    scopes.push_back(std::move(scope));
  };

  const SourceRange range{document.source().fromUtf16(selection.from), document.source().fromUtf16(selection.to)};
  Operation& outer = document.opAt(range.begin);
  const Operation& first = unwrapped(outer);
  offer(MoveScope::Kind::Selection, "", document.module(),
        [&](Operation& op) { return range.contains(sourceOf(op).name); });
  offer(MoveScope::Kind::Op, "", outer, [&](Operation& op) { return &op == &first; });

  std::string_view name = nodeName(first);
  for (size_t depth = 0; depth < kMaxNameScopes && name.find('/') != std::string_view::npos; ++depth) {
    const std::string_view prefix = name.substr(0, name.rfind('/') + 1);
    name = prefix.substr(0, prefix.size() - 1);
    offer(MoveScope::Kind::NameScope, std::string(prefix), document.module(),
          [&](Operation& op) { return nodeName(op).starts_with(prefix); });
  }
  for (Operation* holder = &outer; holder && holder->parentOp(); holder = holder->parentOp()) {
    if (holder->regions().empty()) continue;
    const StringAttr symbol = symbolName(*holder);
    offer(MoveScope::Kind::Region, symbol ? concat('@', symbol.value()) : std::string(holder->name()), *holder,
          [](Operation&) { return true; });
    if (holder->hasTrait(Trait::Function)) break;
  }
  return scopes;
}

bool overlap(const TextEdit& a, const TextEdit& b) { return a.from < b.to && b.from < a.to; }

EditPlan inTextOrder(EditPlan plan) {
  stableSort(plan.edits.begin(), plan.edits.end(),
             [](const TextEdit& a, const TextEdit& b) { return std::pair(a.from, a.to) < std::pair(b.from, b.to); });
  return plan;
}

EditPlan move(Document& document, std::span<const Operation* const> ops, const std::string& device) {
  const std::optional<DeviceName> request = DeviceName::parse(device);
  EditPlan whole;
  for (const Operation* op : ops) {
    const uint32_t index = document.indexOf(*op);
    EditPlan plan = setNodeField(document, index, NodeField::RequestedDevice, device);
    if (!plan.refusal.empty()) return plan;
    whole.edits.insert(whole.edits.end(), plan.edits.begin(), plan.edits.end());

    const std::string_view assigned = nodeField(*op, NodeField::AssignedDevice);
    const std::optional<DeviceName> given = DeviceName::parse(assigned);
    if (assigned.empty() || !request || !given || given->satisfies(*request)) continue;
    const std::vector<TextEdit> removal = setNodeField(document, index, NodeField::AssignedDevice, "").edits;
    const bool collides = std::find_first_of(removal.begin(), removal.end(), plan.edits.begin(), plan.edits.end(),
                                             overlap) != removal.end();
    if (!collides) whole.edits.insert(whole.edits.end(), removal.begin(), removal.end());
  }
  return inTextOrder(std::move(whole));
}

/// The commonest first.
std::vector<std::string_view> spellingsOfRequests(const Document& document) {
  HashMap<std::string_view, uint32_t> uses;
  for (const Operation* op : document.ops()) {
    ++uses[nodeField(*op, NodeField::RequestedDevice)];
    for (const Value* argument : functionArguments(*op)) ++uses[argumentDevice(*argument)];
  }
  std::vector<std::string_view> spellings;
  for (const auto& [spelling, count] : uses) {
    if (!spelling.empty()) spellings.push_back(spelling);
  }
  stableSort(spellings.begin(), spellings.end(),
             [&](std::string_view a, std::string_view b) { return uses[a] > uses[b]; });
  return spellings;
}

/// The device that the placer gives `placeable`, unless `written` says so already. Else empty.
std::string_view newDevice(const Placement& placement, Placeable placeable, std::string_view written) {
  const std::optional<uint32_t> index = placement.deviceOf(placeable);
  if (!index) return {};
  const std::string_view device = placement.devices()[*index];
  return DeviceName::parse(written) == DeviceName::parse(device) ? std::string_view() : device;
}

EditPlan placeArguments(Document& document, const Placement& placement, const Operation& function) {
  AttributePlaces places(document.source().text());
  Splices splices;
  for (const Value* argument : functionArguments(function)) {
    const std::string_view device = newDevice(placement, {.argument = argument}, argumentDevice(*argument));
    if (device.empty()) continue;
    if (sourceOf(function).isGeneric) {
      return setAttribute(document, document.indexOf(function), std::string(kArgumentAttributes),
                          placement.argumentAttributes(function).str());
    }
    const SourceRange dictionary = places.dictionaryOf(*argument);
    const std::vector<SourceRange> entries = places.items(dictionary);
    const std::string entry = concat(placement.argumentKey(), " = ", stringLiteral(device));
    if (const SourceRange value = places.valueIn(dictionary, placement.argumentKey()); !value.empty()) {
      splices.push_back({value, stringLiteral(device)});
    } else if (!entries.empty()) {
      splices.push_back(Splice::insertion(entries.back().end, ", " + entry));
    } else {
      splices.push_back({dictionary, concat(dictionary.empty() ? " {" : "{", entry, '}')});
    }
  }
  return {toEdits(document, splices), ""};
}

}  // namespace

std::vector<MoveScope> moveScopes(Document& document, const Scenario& scenario, TextRange selection) {
  const DeviceMap& map = DeviceScene::of(document, scenario).map;
  std::vector<MoveScope> records;
  for (Scope& scope : scopesOf(document, selection)) {
    const DeviceId device = map.deviceOf({.op = scope.ops.front()});
    const auto isThere = [&](const Operation* op) { return map.deviceOf({.op = op}) == device; };
    const bool isShared = device != kNoDevice && std::all_of(scope.ops.begin(), scope.ops.end(), isThere);
    records.push_back({scope.kind, std::move(scope.name), static_cast<uint32_t>(scope.ops.size()),
                       isShared ? map.devices()[device].name : ""});
  }
  return records;
}

std::string requestFor(Document& document, const Scenario& scenario, const std::string& device) {
  const std::optional<DeviceName> wanted = DeviceName::parse(device);
  if (!wanted) return device;
  const std::span<const DeviceMap::Entry> devices = DeviceScene::of(document, scenario).map.devices();
  const auto singlesOut = [&](const DeviceName& request) {
    const auto alsoFits = [&](const DeviceMap::Entry& other) {
      return other.parsed && other.parsed != wanted && !other.parsed->conflictsWith(request);
    };
    return request == *wanted || (wanted->satisfies(request) && std::none_of(devices.begin(), devices.end(), alsoFits));
  };
  std::optional<DeviceName> commonest;
  for (const std::string_view spelling : spellingsOfRequests(document)) {
    const std::optional<DeviceName> request = DeviceName::parse(spelling);
    if (request && singlesOut(*request)) return std::string(spelling);
    if (!commonest) commonest = request;
  }
  // No op asks for it yet, so it gets the parts that the others have.
  const DeviceName alike = wanted->withFieldsOf(commonest.value_or(*wanted));
  return singlesOut(alike) && !alike.str().empty() ? alike.str() : device;
}

EditPlan moveScope(Document& document, TextRange selection, uint32_t scope, const std::string& device) {
  const std::vector<Scope> scopes = scopesOf(document, selection);
  return scope < scopes.size() ? move(document, scopes[scope].ops, device)
                               : EditPlan::refuse("there is nothing to move");
}

EditPlan moveOp(Document& document, uint32_t index, const std::string& device) {
  if (index >= document.ops().size()) return EditPlan::refuse("there is nothing to move");
  return move(document, std::array<const Operation*, 1>{document.ops()[index]}, device);
}

EditPlan applyPlacement(Document& document, const Scenario& scenario) {
  const Placement* placement = DeviceScene::of(document, scenario).placement.get();
  if (!placement || placement->faultCount() > 0) return EditPlan::refuse("the placer has no answer for this graph");
  if (!document.summary().isFullyRead) return EditPlan::refuse("a part of the text could not be read; mend it first");
  EditPlan whole;
  for (const Operation* op : document.ops()) {
    const NodeField field = Placement::answerField(*op);
    const std::string device(newDevice(*placement, {.op = op}, nodeField(*op, field)));
    EditPlan plan = device.empty() ? placeArguments(document, *placement, *op)
                                   : setNodeField(document, document.indexOf(*op), field, device);
    if (!plan.refusal.empty()) return plan;
    whole.edits.insert(whole.edits.end(), plan.edits.begin(), plan.edits.end());
  }
  return inTextOrder(std::move(whole));
}

}  // namespace irpad
