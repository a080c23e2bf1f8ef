#include "ops/interfaces/node_name.h"

#include "builtin/locations.h"
#include "ops/interfaces/placement.h"

namespace irpad {
namespace {

std::string_view nameIn(LocationAttr location) {
  if (const auto named = location.dyn_cast_or_null<NameLoc>()) {
    // Importers write `name@function`, and record an op's original kind as the name `Kind:`.
    const std::string_view name = named.name();
    return name.ends_with(':') ? nameIn(named.child()) : name.substr(0, name.find('@'));
  }
  if (const auto call = location.dyn_cast_or_null<CallSiteLoc>()) return nameIn(call.callee());
  if (const auto fused = location.dyn_cast_or_null<FusedLoc>()) {
    for (const LocationAttr part : fused.locations()) {
      if (const std::string_view name = nameIn(part); !name.empty()) return name;
    }
  }
  return {};
}

}  // namespace

std::string_view nodeName(const Operation& op) {
  const std::string_view own = nodeField(op, NodeField::Name);
  return own.empty() ? nameIn(op.location.attribute) : own;
}

}  // namespace irpad
