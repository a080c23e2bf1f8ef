#include "dialects/hlo/kinds.h"

#include "ir/describer.h"
#include "ir/printer.h"
#include "support/words.h"

namespace irpad::hlo {
namespace {

constexpr std::string_view kIntegerNames = "s1 s2 s4 s8 s16 s32 s64 u1 u2 u4 u8 u16 u32 u64";
/// As MLIR spells them. HLO has them in lower case.
constexpr std::string_view kFloatNames =
    "f32 bf16 f16 f64 f8E5M2 f8E4M3 f8E3M4 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E8M0FNU f6E2M3FN f6E3M2FN "
    "f4E2M1FN";

unsigned widthIn(std::string_view name) {
  unsigned width = 0;
  for (size_t at = 1; at < std::min<size_t>(name.size(), 4) && isDigit(name[at]); ++at) {
    width = width * 10 + (name[at] - '0');
  }
  return width;
}

}  // namespace

std::string_view ArrayShape::layout() const {
  const size_t open = text().find('{');
  return open == std::string_view::npos ? "" : text().substr(open + 1, text().size() - open - 2);
}

void ArrayShape::write(Printer& printer) const { printer << text(); }

void ArrayShape::describe(Describer& describer) const {
  describer.fact("rank", concat(rank()));
  describer.shape(shape());
  if (const auto count = elementCount()) describer.fact("elements", concat(*count));
  describer.fact("element type", elementName());
  const size_t colon = layout().find(':');
  if (rank() > 1 && !layout().empty()) describer.fact("dimensions, innermost first", layout().substr(0, colon));
  if (colon != std::string_view::npos) describer.fact("tiles and memory space", layout().substr(colon + 1));
}

void TupleShape::write(Printer& printer) const {
  printer << '(';
  printer.printList(items());
  printer << ')';
}

void PlainShape::write(Printer& printer) const { printer << text(); }

Attribute ValueAttr::field(std::string_view name) const {
  const auto found = std::ranges::find(fields(), name, [](NamedAttribute each) { return each.name.value(); });
  return found == fields().end() ? Attribute() : found->value;
}

void ValueAttr::write(Printer& printer) const { printer << text(); }

void ValueAttr::describe(Describer& describer) const {
  for (const auto& [name, value] : fields()) describer.part(name.value(), value);
}

std::string_view textOf(Attribute attribute) {
  return attribute.isa<ValueAttr>() ? attribute.cast<ValueAttr>().text() : "";
}

Shape integersOf(Attribute attribute) {
  return attribute.isa<ValueAttr>() ? attribute.cast<ValueAttr>().integers() : Shape();
}

Attribute fieldOf(Attribute attribute, std::string_view name) {
  return attribute.isa<ValueAttr>() ? attribute.cast<ValueAttr>().field(name) : Attribute();
}

std::optional<int64_t> integerOf(Attribute attribute) {
  const Shape integers = integersOf(attribute);
  return integers.size() == 1 ? std::optional(integers[0]) : std::nullopt;
}

std::string stringOf(Attribute attribute) {
  const std::string_view text = textOf(attribute);
  std::string value;
  for (size_t at = 1; text.starts_with('"') && at + 1 < text.size(); ++at) {
    if (text[at] != '\\') {
      value += text[at];
    } else if (const char escape = text[++at]; isDigit(escape)) {
      unsigned octal = 0;
      for (const size_t end = at + 3; at < end && isDigit(text[at]); ++at) octal = octal * 8 + (text[at] - '0');
      value += static_cast<char>(octal);
      --at;
    } else {
      value += escape == 'n' ? '\n' : escape == 't' ? '\t' : escape;
    }
  }
  return value;
}

std::vector<SymbolRefAttr> computationsOf(Attribute attribute) {
  std::vector<SymbolRefAttr> computations;
  if (!attribute.isa<ValueAttr>()) return computations;
  for (const NamedAttribute& field : attribute.cast<ValueAttr>().fields()) {
    if (const auto reference = field.value.dyn_cast<SymbolRefAttr>()) computations.push_back(reference);
  }
  return computations;
}

Type elementTypeNamed(Context& context, std::string_view name) {
  if (name == "pred") return IntegerType::get(context, 1);
  if (name == "c64" || name == "c128") {
    return ComplexType::get(context, FloatType::named(context, name == "c64" ? "f32" : "f64"));
  }
  if (hasWord(kIntegerNames, name)) {
    return IntegerType::get(context, widthIn(name), name[0] == 's' ? Signedness::Signed : Signedness::Unsigned);
  }
  const auto isSameLetter = [](char ours, char mlirs) { return ours == (mlirs | 0x20); };
  for (const std::string_view known : wordsIn(kFloatNames)) {
    if (std::ranges::equal(name, known, isSameLetter)) return FloatType::named(context, known);
  }
  return {};
}

void forEachElementName(FunctionRef<void(std::string_view)> visit) {
  for (const std::string_view names : {std::string_view("f32 bf16 f16 f64 pred c64 c128 token"), kIntegerNames}) {
    for (const std::string_view name : wordsIn(names)) visit(name);
  }
}

std::vector<Type> itemsOrSelf(Type shape) {
  const auto tuple = shape.dyn_cast<TupleShape>();
  return tuple ? std::vector(tuple.items().begin(), tuple.items().end()) : std::vector{shape};
}

bool haveSameElements(ArrayShape a, ArrayShape b, Precision precision) {
  const Type first = a.tensor().elementType();
  const Type second = b.tensor().elementType();
  return first == second || (precision == Precision::Any && first.isa<FloatType>() && second.isa<FloatType>());
}

bool areCompatible(Type a, Type b, Precision precision) {
  const auto isUnchecked = [](Type shape) {
    return shape.isPoisoned() || (shape.isa<PlainShape>() && !shape.cast<PlainShape>().text().ends_with("[]"));
  };
  if (a == b || isUnchecked(a) || isUnchecked(b)) return true;
  if (a.isa<ArrayShape>() && b.isa<ArrayShape>()) {
    return haveSameElements(a.cast<ArrayShape>(), b.cast<ArrayShape>(), precision) &&
           haveCompatibleShapes(a.cast<ArrayShape>().tensor().shape(), b.cast<ArrayShape>().tensor().shape());
  }
  return a.isa<TupleShape>() && b.isa<TupleShape>() &&
         std::ranges::equal(a.cast<TupleShape>().items(), b.cast<TupleShape>().items(),
                            [&](Type first, Type second) { return areCompatible(first, second, precision); });
}

}  // namespace irpad::hlo
