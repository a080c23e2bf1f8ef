#include "ops/newer_ops.h"

#include <algorithm>

#include "builtin/attributes.h"
#include "builtin/types.h"
#include "ops/dialect.h"

namespace irpad {

bool isNewerThanItsDefinition(const Operation& op) {
  const OpDefinition* definition = op.definition();
  if (!definition || op.dialect()->coverage() != Dialect::Coverage::Growing) return false;
  const std::string_view dialect = op.operationName().dialectName();
  const auto isUnknown = [&](Handle handle) {
    return (handle.isa<OpaqueAttr>() && handle.cast<OpaqueAttr>().dialectName() == dialect) ||
           (handle.isa<OpaqueType>() && handle.cast<OpaqueType>().dialectName() == dialect);
  };
  const auto isNewer = [&](const NamedAttribute& entry) {
    const auto array = entry.value.dyn_cast<ArrayAttr>();
    return !definition->findAttribute(entry.name.value()) || isUnknown(entry.value) ||
           (array && std::ranges::any_of(array.elements(), isUnknown));
  };
  const auto properties = op.properties().dyn_cast_or_null<DictionaryAttr>();
  return (properties && std::ranges::any_of(properties.entries(), isNewer)) ||
         std::ranges::any_of(op.operands(), isUnknown, &OpOperand::type) ||
         std::ranges::any_of(op.results(), isUnknown, &Value::type);
}

}  // namespace irpad
