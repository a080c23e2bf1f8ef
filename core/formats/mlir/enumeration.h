#pragma once

// A choice of one keyword among several, and the attribute that holds one.

#include "formats/mlir/parser.h"
#include "ir/printer.h"

namespace irpad {

struct Enumeration {
  /// Completes "… is not": "a rounding mode".
  std::string_view what;
  std::span<const std::string_view> keywords;
  /// `dialect.mnemonic`, if it has an `EnumAttr`.
  std::string_view name = {};
  /// True for `#dialect.mnemonic<keyword>`, and false for `#dialect<mnemonic keyword>`.
  bool hasBrackets = false;
};

/// keyword | string, as its place among the keywords. The error for any other lists them, and has a fix.
std::optional<unsigned> parseCase(Parser& parser, const Enumeration& cases);

/// One line defines the kind, and `constraints::stripped` gives it its short form:
///
///     using PrecisionAttr = EnumAttr<kPrecision>;
///     addAttribute({PrecisionAttr::kMnemonic, PrecisionAttr::read});
template <const Enumeration& Cases>
class EnumAttr : public Uniqued<EnumAttr<Cases>, Attribute, unsigned> {
 public:
  static constexpr std::string_view kName = Cases.name;
  static constexpr std::string_view kMnemonic = kName.substr(kName.find('.') + 1);
  using Uniqued<EnumAttr, Attribute, unsigned>::Uniqued;

  unsigned index() const { return this->template parameter<0>(); }
  std::string_view keyword() const { return Cases.keywords[index()]; }

  static bool verify(EmitError emitError, unsigned index) {
    return index < Cases.keywords.size() || emitError("unknown-keyword"_code) << index << " is not " << Cases.what;
  }

  static Attribute read(Parser& parser, Type) { return readStripped(parser); }
  static EnumAttr readStripped(Parser& parser) {
    const uint32_t opener = parser.position();
    if (Cases.hasBrackets && !parser.parseToken(TokenKind::Less)) return {};
    const std::optional<unsigned> index = parseCase(parser, Cases);
    if (!index || (Cases.hasBrackets && !parser.parseClosing(TokenKind::Greater, opener))) return {};
    return EnumAttr::get(parser.context(), *index);
  }

  void write(Printer& printer) const { writeStripped(printer << kMnemonic << (Cases.hasBrackets ? "" : " ")); }
  void writeStripped(Printer& printer) const {
    Cases.hasBrackets ? printer << '<' << keyword() << '>' : printer << keyword();
  }
};

}  // namespace irpad
