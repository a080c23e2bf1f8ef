#include "dialects/stablehlo/syntax.h"

#include <charconv>

#include "dialects/stablehlo/constraints.h"
#include "ir/dense_array.h"

namespace irpad::stablehlo {
namespace {

/// Reads a function type, or else one type, for which `expand` gives those of the operands and then the result's.
/// That answers with none after an error.
bool readTypeOrSignature(OpParser& parser, SlotReader& slots,
                         FunctionRef<std::vector<Type>(Type, SourceRange)> expand) {
  const uint32_t begin = parser.position();
  const Type type = parser.at(TokenKind::LParen) ? parser.parseFunctionType() : parser.parseTypeOrPoison();
  if (!type) return false;
  const auto function = type.dyn_cast<FunctionType>();
  const std::vector<Type> all = function ? std::vector<Type>() : expand(type, parser.rangeFrom(begin));
  if (!function && all.empty()) return false;
  slots.setTypes(0, function ? function.inputs() : std::span(all).first(all.size() - 1), parser.rangeFrom(begin));
  slots.setTypes(1, function ? function.results() : std::span(all).last(1), parser.rangeFrom(begin));
  return true;
}

/// True if the operands from `first` on have that type.
bool haveType(const Operation& op, Type type, size_t first = 0) {
  return std::ranges::all_of(op.operands().subspan(first), [&](const OpOperand& use) { return use.type() == type; });
}

bool readOneType(OpParser& parser, SlotReader& slots) {
  const size_t operands = slots.size() > 2 ? slots.operands(2).size() : slots.state().name->definition->operands.size();
  return readTypeOrSignature(parser, slots, [&](Type type, SourceRange) { return std::vector(operands + 1, type); });
}

void writeOneType(OpPrinter& printer, const SlotValues& slots) {
  const Type result = slots.op().result(0).type();
  haveType(slots.op(), result) ? printer.print(result) : printer.printFunctionalType(slots.op());
}

/// Null unless it is a tensor of complex numbers.
Type realTensorOf(Type type) {
  const auto complex = elementTypeOrSelf(type).dyn_cast<ComplexType>();
  return complex && type.isa<TensorType>() ? type.cast<ShapedType>().withElementType(complex.elementType()) : Type();
}

bool readComplexType(OpParser& parser, SlotReader& slots) {
  return readTypeOrSignature(parser, slots, [&](Type type, SourceRange range) -> std::vector<Type> {
    if (const Type real = type.isPoisoned() ? type : realTensorOf(type)) return {real, real, type};
    parser.error("wrong-kind"_code, range) << "expected the result's type, a tensor of complex numbers, found " << type;
    return {};
  });
}

void writeComplexType(OpPrinter& printer, const SlotValues& slots) {
  const Type result = slots.op().result(0).type();
  haveType(slots.op(), realTensorOf(result)) ? printer.print(result) : printer.printFunctionalType(slots.op());
}

bool readSelectType(OpParser& parser, SlotReader& slots) {
  return readTypeOrSignature(parser, slots, [&](Type condition, SourceRange) -> std::vector<Type> {
    const Type type =
        parser.parseToken(TokenKind::Comma, "and the type of the choices") ? parser.parseTypeOrPoison() : Type();
    return type ? std::vector{condition, type, type, type} : std::vector<Type>();
  });
}

void writeSelectType(OpPrinter& printer, const SlotValues& slots) {
  const Operation& op = slots.op();
  if (!haveType(op, op.result(0).type(), 1)) return printer.printFunctionalType(op);
  printer << op.operand(0).type() << ", " << op.result(0).type();
}

bool readTupleType(OpParser& parser, SlotReader& slots) {
  const uint32_t begin = parser.position();
  const auto tuple = parser.parseType<TupleType>("a tuple type");
  if (!tuple) return false;
  slots.setTypes(0, tuple.types(), parser.rangeFrom(begin));
  slots.setTypes(1, std::array<Type, 1>{tuple}, parser.rangeFrom(begin));
  return true;
}

void writeTupleType(OpPrinter& printer, const SlotValues& slots) { printer << slots.op().result(0).type(); }

bool readLoopTypes(OpParser& parser, SlotReader& slots) {
  const uint32_t begin = parser.position();
  std::vector<Type> types;
  if (!parser.parseTypes(types)) return false;
  for (const size_t slot : {0, 1}) slots.setTypes(slot, types, parser.rangeFrom(begin));
  return true;
}

void writeLoopTypes(OpPrinter& printer, const SlotValues& slots) { printer.printTypes(slots.op().operands()); }

/// `[` (start `:` limit (`:` stride)?),* `]`
bool readRanges(OpParser& parser, SlotReader& slots) {
  const uint32_t begin = parser.position();
  std::array<std::vector<int64_t>, 3> lists;
  const auto readInto = [&](size_t list) {
    const std::optional<int64_t> number = parser.parseInteger();
    lists[list].push_back(number.value_or(0));
    return number.has_value();
  };
  const auto readRange = [&] {
    if (!readInto(0) || !parser.parseToken(TokenKind::Colon, "and a limit") || !readInto(1)) return false;
    if (parser.consume(TokenKind::Colon)) return readInto(2);
    lists[2].push_back(1);
    return true;
  };
  if (!parser.parseList(Delimiter::Bracket, readRange)) return false;
  for (size_t slot = 0; slot < lists.size(); ++slot) {
    if (!slots.setAttribute(slot, DenseArrayAttr::ofIntegers(parser.context(), 64, lists[slot]),
                            parser.rangeFrom(begin)))
      return false;
  }
  return true;
}

void writeRanges(OpPrinter& printer, const SlotValues& slots) {
  const auto at = [&](size_t slot, size_t index) {
    return slots.attribute(slot).cast<DenseArrayAttr>().integerAt(index);
  };
  printer << '[';
  for (size_t i = 0; i < slots.attribute(0).cast<DenseArrayAttr>().size(); ++i) {
    printer << (i == 0 ? "" : ", ") << at(0, i) << ':' << at(1, i);
    if (at(2, i) != 1) printer << ':' << at(2, i);
  }
  printer << ']';
}

bool readFloatFormat(OpParser& parser, SlotReader& slots) {
  const Token token = parser.token();
  const char* next = token.text.data();
  const char* end = next + token.text.size();
  std::array<int32_t, 2> bits{};
  const auto readPart = [&](size_t slot) {
    if (next == end || *next != "em"[slot]) return false;
    const std::from_chars_result outcome = std::from_chars(next + 1, end, bits[slot]);
    next = outcome.ptr;
    return outcome.ec == std::errc();
  };
  if (!readPart(0) || !readPart(1) || next != end)
    return parser.expected("the bits of exponent and mantissa, as in 'e8m7'");
  parser.advance();
  Context& context = parser.context();
  const auto set = [&](size_t slot) {
    return slots.setAttribute(slot, IntegerAttr::get(context, IntegerType::get(context, 32), int64_t{bits[slot]}),
                              token.range);
  };
  return set(0) && set(1);
}

void writeFloatFormat(OpPrinter& printer, const SlotValues& slots) {
  for (const size_t slot : {0, 1}) printer << "em"[slot] << slots.attribute(slot).cast<IntegerAttr>().toInt64();
}

/// (`batching_dims` `=` list `x` list `,`)? `contracting_dims` `=` list `x` list
bool readDotDimensions(OpParser& parser, SlotReader& slots) {
  const uint32_t begin = parser.position();
  std::array<Attribute, 4> values;
  const auto readList = [&](size_t field) {
    return static_cast<bool>(values[field] = constraints::kBareI64List.read(parser));
  };
  const auto readPair = [&](size_t field) {
    return parser.parseToken(TokenKind::Equal) && readList(field) && parser.parseKeyword("x") && readList(field + 1);
  };
  if (parser.consumeKeyword("batching_dims") && (!readPair(LhsBatch) || !parser.parseToken(TokenKind::Comma)))
    return false;
  if (!parser.parseKeyword("contracting_dims") || !readPair(LhsSummed)) return false;
  const RecordAttr numbers = RecordAttr::get(parser.context(), kinds::kDot, values);
  parser.recordUse(parser.rangeFrom(begin), numbers);
  return slots.setAttribute(0, numbers, parser.rangeFrom(begin));
}

void writeDotDimensions(OpPrinter& printer, const SlotValues& slots) {
  const auto numbers = slots.attribute(0).cast<RecordAttr>();
  const auto writePair = [&](std::string_view keyword, size_t field) {
    (printer << keyword << " = [").printList(numbers.integers(field));
    (printer << "] x [").printList(numbers.integers(field + 1));
    printer << ']';
  };
  if (numbers.values()[LhsBatch]) {
    writePair("batching_dims", LhsBatch);
    printer << ", ";
  }
  writePair("contracting_dims", LhsSummed);
}

}  // namespace

constexpr CustomPart kOneTypePart{"OneType", readOneType, writeOneType};
constexpr CustomPart kComplexTypePart{"ComplexType", readComplexType, writeComplexType};
constexpr CustomPart kSelectTypePart{"SelectType", readSelectType, writeSelectType};
constexpr CustomPart kTupleTypePart{"TupleType", readTupleType, writeTupleType};
constexpr CustomPart kLoopTypesPart{"LoopTypes", readLoopTypes, writeLoopTypes};
constexpr CustomPart kRangesPart{"Ranges", readRanges, writeRanges};
constexpr CustomPart kFloatFormatPart{"FloatFormat", readFloatFormat, writeFloatFormat};
constexpr CustomPart kDotDimensionsPart{"DotDimensions", readDotDimensions, writeDotDimensions};

/// dictionary? elements | `(` `)` (`<` dictionary `>`)? dictionary? `:` function-type
bool readConstant(OpParser& parser, ParsedOp& state) {
  if (!parser.consume(TokenKind::LParen)) {
    if (!parser.parseOptionalAttributes(state)) return false;
    const uint32_t begin = parser.position();
    const Attribute value = parser.parseAttribute<ElementsAttr>("a constant tensor, such as dense<…>");
    if (!value) return false;
    state.resultTypes.push_back(value.type());
    return parser.addAttribute(state, "value", value, parser.rangeFrom(begin), true);
  }
  if (!parser.parseToken(TokenKind::RParen)) return false;
  if (parser.consume(TokenKind::Less)) {
    state.properties = parser.parseDictionary(&state.source.properties);
    if (!state.properties || !parser.parseToken(TokenKind::Greater)) return false;
  }
  if (!parser.parseOptionalAttributes(state) || !parser.parseToken(TokenKind::Colon, "and the op's type")) return false;
  const uint32_t begin = parser.position();
  const FunctionType type = parser.parseFunctionType();
  if (!type) return false;
  state.resultTypes.assign(type.results().begin(), type.results().end());
  return parser.addOperands(state, {}, type.inputs(), parser.rangeFrom(begin));
}

void writeConstant(OpPrinter& printer, const Operation& op) {
  const Attribute value = op.attribute("value");
  const bool isShort = value.type() == op.result(0).type();
  if (!isShort) printer << "() <" << op.properties() << '>';
  printer.printOptionalAttributes(op.attributes());
  isShort ? printer << ' ' << value : printer << " : () -> " << op.result(0).type();
}

}  // namespace irpad::stablehlo
