#include "dialects/tfg/region_attr.h"

#include "formats/mlir/parser.h"
#include "ir/describer.h"
#include "ir/printer.h"

namespace irpad::tfg {

/// `<` dictionary array array `>`
Attribute RegionAttr::read(Parser& parser, Type /*type*/) {
  const uint32_t opener = parser.position();
  if (!parser.parseToken(TokenKind::Less)) return {};
  const auto attributes = parser.parseAttribute<DictionaryAttr>("a dictionary");
  const auto arguments = attributes ? parser.parseAttribute<ArrayAttr>("an array") : ArrayAttr();
  const auto results = arguments ? parser.parseAttribute<ArrayAttr>("an array") : ArrayAttr();
  if (!results || !parser.parseClosing(TokenKind::Greater, opener)) return {};
  return get(parser.context(), attributes, arguments, results);
}

void RegionAttr::write(Printer& printer) const {
  printer << "region_attrs<" << attributes() << ' ' << argumentAttributes() << ' ' << resultAttributes() << '>';
}

void RegionAttr::describe(Describer& describer) const {
  describer.part("of the function", attributes());
  describer.part("of its arguments", argumentAttributes());
  describer.part("of its results", resultAttributes());
}

}  // namespace irpad::tfg
