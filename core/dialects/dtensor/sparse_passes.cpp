#include "dialects/dtensor/sparse_passes.h"

#include "builtin/elements.h"
#include "ops/symbols.h"

namespace irpad::dtensor {

Operation* findMain(const Operation& root) {
  if (!root.hasTrait(Trait::SymbolTable)) return nullptr;
  // Not `resolve`, which finds nothing in a log's dump of one function.
  SymbolTables tables;
  const SymbolTables::Table& symbols = tables.symbolsIn(root);
  const auto main = symbols.find("main");
  return main != symbols.end() && main->second->name() == "func.func" ? main->second : nullptr;
}

Value& buildConstant(const Builder& builder, Type type, std::string_view bytes) {
  const auto value = DenseElementsAttr::get(builder.context(), type.cast<ShapedType>(), bytes);
  return builder.value("tf.Const", {}, type, {{"value", value}});
}

}  // namespace irpad::dtensor
