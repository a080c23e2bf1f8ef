#include "dialects/tf/placer/colocation.h"

#include "ops/interfaces/node_name.h"
#include "ops/interfaces/placement.h"

namespace irpad::tf {

bool isScope(const Operation& op) { return op.hasTrait(Trait::Function) || op.name() == "tfg.graph"; }

bool isNode(const Operation& op) {
  const std::string_view dialect = op.operationName().dialectName();
  if (op.hasTrait(Trait::Terminator) || isScope(op)) return false;
  if (dialect == "tf" || dialect == "tfg") return op.name() != "tfg.get_result";
  return op.regions().empty() && (dialect == "tf_executor" || !nodeFieldKey(op, NodeField::RequestedDevice).empty());
}

void forEachColocation(const Operation& op, FunctionRef<void(std::string_view)> visit) {
  const auto entries = op.attribute<ArrayAttr>(kColocation);
  if (!entries) return;
  for (const Attribute entry : entries.elements()) {
    if (stringValue(entry).starts_with(kGroupPrefix)) visit(stringValue(entry).substr(kGroupPrefix.size()));
  }
}

Colocations findLostAnchors(std::span<const Operation* const> ops) {
  HashSet<std::string_view> names;
  bool hasNameless = false;
  for (const Operation* op : ops) {
    const std::string_view name = nodeName(*op);
    if (name.empty()) {
      hasNameless = hasNameless || isNode(*op);
    } else if (isNode(*op)) {
      names.insert(name);
    }
  }
  Colocations lost;
  if (!hasNameless) return lost;
  for (const Operation* op : ops) {
    forEachColocation(*op, [&](std::string_view group) {
      if (!names.contains(group)) lost.try_emplace(group, op);
    });
  }
  return lost;
}

}  // namespace irpad::tf
