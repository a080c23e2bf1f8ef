#include "ops/function.h"

namespace irpad {
namespace {

DictionaryAttr dictionaryAt(ArrayAttr array, size_t index) {
  return array && index < array.size() ? array.elements()[index].dyn_cast<DictionaryAttr>() : DictionaryAttr();
}

}  // namespace

FunctionType functionType(const Operation& function) {
  const auto type = function.attribute<TypeAttr>(kFunctionType);
  return type ? type.value().dyn_cast<FunctionType>() : FunctionType();
}

std::span<BlockArgument* const> functionArguments(const Operation& op) {
  if (!op.hasTrait(Trait::Function) || op.regions().empty() || op.region(0).empty()) return {};
  return op.region(0).front()->arguments();
}

DictionaryAttr argumentAttributes(const Operation& function, size_t index) {
  return dictionaryAt(function.attribute<ArrayAttr>(kArgumentAttributes), index);
}

DictionaryAttr resultAttributes(const Operation& function, size_t index) {
  return dictionaryAt(function.attribute<ArrayAttr>(kResultAttributes), index);
}

}  // namespace irpad
