#include "dialects/memref/memref_syntax.h"

#include "builtin/affine.h"
#include "formats/mlir/literal_parsers.h"

namespace irpad::memref {
namespace {

bool readContents(OpParser& parser, SlotReader& slots) {
  Context& context = parser.context();
  uint32_t begin = parser.position();
  const auto type = parser.parseType<MemRefType>("a ranked memref type");
  if (!type) return false;
  if (!type.hasStaticShape()) {
    return parser.error("attribute-constraint"_code, parser.rangeFrom(begin))
           << "a global has its size before the program runs, so its shape cannot have a '?'";
  }
  if (!slots.setAttribute(0, TypeAttr::get(context, type), parser.rangeFrom(begin), true)) return false;
  if (!parser.consume(TokenKind::Equal)) return true;
  begin = parser.position();
  if (parser.consumeKeyword("uninitialized"))
    return slots.setAttribute(1, UnitAttr::get(context), parser.rangeFrom(begin));
  const auto emitError = [&](Code code, unsigned) { return parser.error(code, parser.token().range); };
  const Type tensor = RankedTensorType::getChecked(emitError, context, type.shape(), type.elementType(), Attribute());
  if (!tensor) return false;
  if (!parser.at(TokenKind::Identifier) && !parser.at(TokenKind::HashIdentifier)) {
    return parser.expectedHere("'uninitialized', or elements such as dense<…>");
  }
  const Attribute elements = parser.parseAttribute(tensor);
  return elements && slots.setAttribute(1, elements, parser.rangeFrom(begin));
}

void writeContents(OpPrinter& printer, const SlotValues& slots) {
  printer << slots.attribute(0);
  const Attribute contents = slots.attribute(1);
  if (!contents) return;
  printer << " = ";
  contents.isa<UnitAttr>() ? void(printer << "uninitialized") : printer.print(contents, Printer::Position::TypeKnown);
}

void writeBareMap(Printer& printer, Attribute map) {
  const std::string text = map.str();
  const size_t begin = text.find('<') + 1;
  printer << std::string_view(text).substr(begin, text.size() - 1 - begin);
}

}  // namespace

constexpr CustomPart kContents{"Contents", readContents, writeContents};
constexpr Constraint kBareMap{.words = "an affine map",
                              .test = constraints::is<AffineMapAttr>,
                              .read = parseBareAffineMap,
                              .write = writeBareMap};

void nameMetadata(const Operation& op, SetValueName setName) {
  setName(op.result(0), "base_buffer");
  setName(op.result(1), "offset");
  if (op.results().size() == 2) return;
  setName(resultGroup(op, 2).front(), "sizes");
  setName(resultGroup(op, 3).front(), "strides");
}

}  // namespace irpad::memref
