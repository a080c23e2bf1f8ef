#include "ops/interfaces/runtime.h"

#include "ops/function.h"

namespace irpad {

ArrayAttr Placement::argumentAttributes(const Operation& function) const {
  Context& context = function.context();
  std::vector<Attribute> all;
  bool isAnyPlaced = false;
  for (const Value* argument : functionArguments(function)) {
    DictionaryAttr attributes = irpad::argumentAttributes(function, argument->index());
    if (!attributes) attributes = DictionaryAttr::get(context, {});
    const std::optional<uint32_t> device = deviceOf({.argument = argument});
    isAnyPlaced |= device.has_value();
    all.push_back(device ? attributes.with(argumentKey(), StringAttr::get(context, devices()[*device])) : attributes);
  }
  return isAnyPlaced ? ArrayAttr::get(context, all) : ArrayAttr();
}

NodeField Placement::answerField(const Operation& op) {
  return nodeFieldKey(op, NodeField::AssignedDevice).empty() ? NodeField::RequestedDevice : NodeField::AssignedDevice;
}

}  // namespace irpad
