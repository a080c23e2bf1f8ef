#include "dialects/stablehlo/convolution_syntax.h"

#include <algorithm>

#include "builtin/numbers.h"
#include "dialects/stablehlo/attributes.h"
#include "dialects/stablehlo/constraints.h"
#include "ir/dense_array.h"

namespace irpad::stablehlo {
namespace {

/// For the input, the kernel and the output. Each has three fields: these two dimensions, and its spatial ones.
constexpr std::array<std::string_view, 2> kLayoutLetters[] = {{"b", "f"}, {"i", "o"}, {"b", "f"}};

/// `[` (letter | integer),+ `]`
bool readLayout(Parser& parser, std::span<const std::string_view> letters, std::span<Attribute> values) {
  Context& context = parser.context();
  const uint32_t begin = parser.position();
  // For each spatial dimension that is written, its number and its place.
  std::vector<std::pair<int64_t, int64_t>> numbered;
  int64_t place = 0;
  const auto readOne = [&]() -> bool {
    if (parser.at(TokenKind::Integer)) {
      const std::optional<int64_t> number = parser.parseInteger();
      numbered.emplace_back(number.value_or(0), place++);
      return number.has_value();
    }
    const size_t letter = std::ranges::find(letters, parser.token().text) - letters.begin();
    if (letter == letters.size())
      return parser.expectedHere(concat("'", letters[0], "', '", letters[1], "' or a number"));
    if (values[letter]) {
      return parser.error("convolution-layout"_code, parser.token().range)
             << inQuotes(letters[letter]) << " is in this layout already";
    }
    values[letter] = IntegerAttr::get(context, IntegerType::get(context, 64), place++);
    parser.advance();
    return true;
  };
  if (!parser.parseList(Delimiter::Bracket, readOne)) return false;

  std::vector<int64_t> spatial(numbered.size(), -1);
  for (const auto& [number, itsPlace] : numbered) {
    if (number < std::ssize(spatial)) spatial[number] = itsPlace;
  }
  const auto missing = std::ranges::find(spatial, -1);
  if (!values[0] || !values[1] || missing != spatial.end()) {
    return parser.error("convolution-layout"_code, parser.rangeFrom(begin))
           << "this layout lacks "
           << (!values[0] || !values[1] ? inQuotes(letters[values[0] ? 1 : 0])
                                        : concat("the spatial dimension ", missing - spatial.begin()));
  }
  values[2] = DenseArrayAttr::ofIntegers(context, 64, spatial);
  return true;
}

/// Empty if the numbers do not name each dimension once.
std::vector<std::string> spellLayout(RecordAttr numbers, size_t tensor) {
  std::vector<int64_t> places = numbers.integers(3 * tensor + 2);
  places.insert(places.begin(), {numbers.integer(3 * tensor), numbers.integer(3 * tensor + 1)});
  std::vector<std::string> names(places.size());
  for (size_t i = 0; i < places.size(); ++i) {
    if (places[i] < 0 || places[i] >= std::ssize(names) || !names[places[i]].empty()) return {};
    names[places[i]] = i < 2 ? std::string(kLayoutLetters[tensor][i]) : concat(i - 2);
  }
  return names;
}

enum WindowSlot : uint8_t { WindowPadding = 1, WindowReversal = 4 };
constexpr std::string_view kWindowKeys[] = {"stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"};

/// `[` (`[` integer `,` integer `]`),* `]`
Attribute readPadding(Parser& parser) {
  std::string bytes;
  const auto readPair = [&]() -> bool {
    const uint32_t begin = parser.position();
    const auto pair = constraints::kBareI64List.read(parser).dyn_cast_or_null<DenseArrayAttr>();
    if (!pair) return false;
    bytes += pair.bytes();
    return pair.size() == 2 || parser.error("syntax"_code, parser.rangeFrom(begin))
                                   << "expected two amounts of padding, for before and after";
  };
  if (!parser.parseList(Delimiter::Bracket, readPair)) return {};
  Context& context = parser.context();
  const std::array<int64_t, 2> shape{std::ssize(bytes) / 16, 2};
  return DenseElementsAttr::get(context, RankedTensorType::get(context, shape, IntegerType::get(context, 64)), bytes);
}

/// `[` (`true` | `false` | `1` | `0`),* `]`
Attribute readReversal(Parser& parser) {
  std::vector<int64_t> flags;
  const auto readFlag = [&]() -> bool {
    const std::string_view text = parser.token().text;
    flags.push_back(text == "true" || text == "1" ? 1 : 0);
    if (flags.back() == 0 && text != "false" && text != "0") return parser.expected("true or false");
    parser.advance();
    return true;
  };
  return parser.parseList(Delimiter::Bracket, readFlag) ? DenseArrayAttr::ofIntegers(parser.context(), 1, flags)
                                                        : Attribute();
}

bool readWindow(OpParser& parser, SlotReader& slots) {
  while (parser.at(TokenKind::Identifier)) {
    const SourceRange key = parser.token().range;
    const std::optional<unsigned> slot = parseCase(parser, {"a part of a window", kWindowKeys});
    if (!slot) return false;
    if (slots.attribute(*slot))
      return parser.error("syntax"_code, key) << inQuotes(kWindowKeys[*slot]) << " can be given only once";
    if (!parser.parseToken(TokenKind::Equal)) return false;
    const uint32_t begin = parser.position();
    const Attribute value = *slot == WindowPadding    ? readPadding(parser)
                            : *slot == WindowReversal ? readReversal(parser)
                                                      : constraints::kBareI64List.read(parser);
    if (!value || !slots.setAttribute(*slot, value, parser.rangeFrom(begin))) return false;
    if (!parser.consume(TokenKind::Comma)) break;
  }
  return true;
}

void writeWindow(OpPrinter& printer, const SlotValues& slots) {
  std::string_view separator;
  for (size_t slot = 0; slot < std::size(kWindowKeys); ++slot) {
    if (!slots.attribute(slot)) continue;
    const std::vector<int64_t> values = integersIn(slots.attribute(slot));
    printer << std::exchange(separator, ", ") << kWindowKeys[slot] << " = [";
    for (size_t i = 0; i < values.size(); ++i) {
      printer << (i == 0 ? "" : ", ") << (slot == WindowPadding && i % 2 == 0 ? "[" : "");
      slot == WindowReversal ? printer << (values[i] != 0) : printer << values[i];
      printer << (slot == WindowPadding && i % 2 == 1 ? "]" : "");
    }
    printer << ']';
  }
}

}  // namespace

bool readLayouts(Parser& parser, std::span<Attribute> values) {
  if (parser.consumeKeyword("raw")) return RecordAttr::readFields(parser, schemas::kConvolution, values);
  const auto read = [&](size_t tensor) {
    return readLayout(parser, kLayoutLetters[tensor], values.subspan(3 * tensor, 3));
  };
  return read(0) && parser.parseKeyword("x") && read(1) && parser.parseToken(TokenKind::Arrow) && read(2);
}

void writeLayouts(Printer& printer, RecordAttr numbers) {
  const std::array layouts{spellLayout(numbers, 0), spellLayout(numbers, 1), spellLayout(numbers, 2)};
  if (std::ranges::any_of(layouts, &std::vector<std::string>::empty)) return numbers.writeFields(printer << "raw ");
  for (size_t tensor = 0; tensor < layouts.size(); ++tensor) {
    (printer << std::array{"[", "x[", "->["}[tensor]).printList(layouts[tensor]);
    printer << ']';
  }
}

constexpr CustomPart kWindowPart{"Window", readWindow, writeWindow};

}  // namespace irpad::stablehlo
