#include "document/device_moves.h"

#include <algorithm>

#include "builtin/node_name.h"
#include "document/op_facts.h"
#include "ir/device_name.h"
#include "ir/symbols.h"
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
  return !op.source().range.empty() && !op.hasTrait(Trait::Terminator) &&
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
        [&](Operation& op) { return range.contains(op.source().name); });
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
  stableSort(whole.edits.begin(), whole.edits.end(),
             [](const TextEdit& a, const TextEdit& b) { return std::pair(a.from, a.to) < std::pair(b.from, b.to); });
  return whole;
}

}  // namespace

std::vector<MoveScope> moveScopes(Document& document, TextRange selection) {
  std::vector<MoveScope> records;
  for (Scope& scope : scopesOf(document, selection)) {
    records.push_back({scope.kind, std::move(scope.name), static_cast<uint32_t>(scope.ops.size())});
  }
  return records;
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

}  // namespace irpad
