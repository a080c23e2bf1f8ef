#pragma once

// Constraints whose attribute is spelled more briefly by a syntax string than in a dictionary, since the syntax has
// said what it is: `dims = [0, 1]` for `array<i64: 0, 1>`, and `LT` for `#stablehlo<comparison_direction LT>`.

#include "builtin/numbers.h"
#include "formats/mlir/enumeration.h"
#include "ops/builtin_constraints.h"

namespace irpad::constraints {

/// `"text"`. A colon after it does not start its type.
extern const Constraint kBareString;
/// `@name`, for a string.
extern const Constraint kBareSymbol;
/// `7`, for `7 : i32` and `7 : i64`.
extern const Constraint kBareI32, kBareI64;
/// `[1, 2]`, for `array<i32: 1, 2>` and `array<i64: 1, 2>`.
extern const Constraint kBareI32List, kBareI64List;

/// `[` element,* `]`, each in the short form of `element`. Null after an error.
Attribute readBareArray(Parser& parser, const Constraint& element);
void writeBareArray(Printer& printer, ArrayAttr array, const Constraint& element);

/// `[DEFAULT, HIGH]`, for an array of attributes that have a short form.
template <const Constraint& Element>
inline constexpr Constraint bareArrayOf{
    .parts = partsOf<arrayOf<Element>>,
    .read = [](Parser& parser) { return readBareArray(parser, Element); },
    .write = [](Printer& printer, Attribute array) { writeBareArray(printer, array.cast<ArrayAttr>(), Element); },
};

/// A dialect's attribute without `#dialect.mnemonic`, by its class's `readStripped` and `writeStripped`. It may also
/// be written in full.
template <typename Class>
constexpr Constraint stripped(std::string_view words) {
  return {
      .words = words,
      .test = is<Class>,
      .read = [](Parser& parser) -> Attribute {
        if (parser.at(TokenKind::HashIdentifier)) return parser.parseAttribute();
        const uint32_t begin = parser.position();
        const Attribute value = Class::readStripped(parser);
        parser.recordUse(parser.rangeFrom(begin), value);
        return value;
      },
      .write = [](Printer& printer, Attribute value) { value.cast<Class>().writeStripped(printer); },
  };
}

/// A keyword, as an integer of that width which holds its place. Null after an error.
Attribute readNumberedCase(Parser& parser, const Enumeration& cases, unsigned width);

inline constexpr std::string_view kI64Numbers[] = {"0", "1", "2",  "3",  "4",  "5",  "6",  "7",
                                                   "8", "9", "10", "11", "12", "13", "14", "15"};
inline constexpr std::string_view kI32Numbers[] = {"0 : i32", "1 : i32", "2 : i32", "3 : i32", "4 : i32"};

/// `slt`, for `2 : i64`: an enumeration that has no attribute of its own.
template <const Enumeration& Cases, unsigned Width>
constexpr Constraint numbered(std::string_view words) {
  constexpr auto kNumbers = Width == 32 ? std::span<const std::string_view>(kI32Numbers) : kI64Numbers;
  static_assert(Cases.keywords.size() <= kNumbers.size());
  return {
      .words = words,
      .test =
          [](IntegerAttr number) {
            return isSignlessInteger(number.type(), Width) &&
                   static_cast<uint64_t>(number.toInt64()) < Cases.keywords.size();
          },
      .spellings = kNumbers.first(Cases.keywords.size()),
      .read = [](Parser& parser) { return readNumberedCase(parser, Cases, Width); },
      .write = [](Printer& printer,
                  Attribute number) { printer << Cases.keywords[number.cast<IntegerAttr>().toInt64()]; },
  };
}

}  // namespace irpad::constraints
