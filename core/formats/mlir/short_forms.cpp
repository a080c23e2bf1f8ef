#include "formats/mlir/short_forms.h"

#include "ir/dense_array.h"

namespace irpad::constraints {
namespace {

Attribute readBareString(Parser& parser) {
  const uint32_t begin = parser.position();
  const auto text = parser.parseString();
  if (!text) return {};
  const Attribute string = StringAttr::get(parser.context(), *text);
  parser.recordUse(parser.rangeFrom(begin), string);
  return string;
}

template <const Constraint& Integer, unsigned Width>
constexpr Constraint kBareInteger{
    .parts = partsOf<Integer>,
    .read = [](Parser& parser) { return parser.parseAttribute(IntegerType::get(parser.context(), Width)); },
    .write = [](Printer& printer, Attribute value) { printer.print(value, Printer::Position::TypeKnown); },
    .isNext = [](const Parser& parser) { return parser.at(TokenKind::Integer) || parser.at(TokenKind::Minus); },
};

/// `[` integer,* `]`
Attribute readBareIntegers(Parser& parser, unsigned width) {
  const uint32_t begin = parser.position();
  const int64_t most = INT64_MAX >> (64 - width);
  std::vector<int64_t> numbers;
  const auto parseNumber = [&] {
    const auto number = parser.parseInteger(-most - 1, most);
    if (number) numbers.push_back(*number);
    return number.has_value();
  };
  if (!parser.parseList(Delimiter::Bracket, parseNumber)) return {};
  const Attribute array = DenseArrayAttr::ofIntegers(parser.context(), width, numbers);
  parser.recordUse(parser.rangeFrom(begin), array);
  return array;
}

void writeBareIntegers(Printer& printer, Attribute array) {
  (printer << '[').printList(array.cast<DenseArrayAttr>().integers());
  printer << ']';
}

template <const Constraint& Array, unsigned Width>
constexpr Constraint kBareIntegers{
    .parts = partsOf<Array>,
    .read = [](Parser& parser) { return readBareIntegers(parser, Width); },
    .write = writeBareIntegers,
    .isNext = [](const Parser& parser) { return parser.at(TokenKind::LBracket); },
};

}  // namespace

constexpr Constraint kBareString{
    .parts = partsOf<kStringAttr>,
    .read = readBareString,
    .write = [](Printer& printer, Attribute value) { printer.printString(stringValue(value)); },
    .isNext = [](const Parser& parser) { return parser.at(TokenKind::String); },
};

constexpr Constraint kBareSymbol{
    .parts = partsOf<kStringAttr>,
    .read = [](Parser& parser) -> Attribute {
      const auto name = parser.parseSymbolName();
      return name ? StringAttr::get(parser.context(), *name) : Attribute();
    },
    .write = [](Printer& printer, Attribute value) { printer.printSymbolName(stringValue(value)); },
    .isNext = [](const Parser& parser) { return parser.at(TokenKind::AtIdentifier); },
};

constexpr Constraint kBareI32 = kBareInteger<kI32Attr, 32>;
constexpr Constraint kBareI64 = kBareInteger<kI64Attr, 64>;
constexpr Constraint kBareI32List = kBareIntegers<kDenseI32ArrayAttr, 32>;
constexpr Constraint kBareI64List = kBareIntegers<kDenseI64ArrayAttr, 64>;

Attribute readBareArray(Parser& parser, const Constraint& element) {
  std::vector<Attribute> elements;
  const auto parseElement = [&] { return static_cast<bool>(elements.emplace_back(element.read(parser))); };
  return parser.parseList(Delimiter::Bracket, parseElement) ? ArrayAttr::get(parser.context(), elements) : Attribute();
}

void writeBareArray(Printer& printer, ArrayAttr array, const Constraint& element) {
  (printer << '[').printList(array.elements(), [&](Attribute each) { element.write(printer, each); });
  printer << ']';
}

Attribute readNumberedCase(Parser& parser, const Enumeration& cases, unsigned width) {
  const uint32_t begin = parser.position();
  const auto index = parseCase(parser, cases);
  if (!index) return {};
  Context& context = parser.context();
  const Attribute number = IntegerAttr::get(context, IntegerType::get(context, width), *index);
  parser.recordUse(parser.rangeFrom(begin), number);
  return number;
}

}  // namespace irpad::constraints
