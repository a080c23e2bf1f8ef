#include "dialects/arith/arith_attributes.h"

#include "formats/mlir/short_forms.h"
#include "ir/describer.h"

namespace irpad::arith {
namespace {

using Keywords = std::span<const std::string_view>;

// Sets of flags

struct FlagSet {
  std::string_view what;
  /// One for each bit, then `none`, then perhaps one for all the bits.
  Keywords keywords;
  Keywords meanings;
  std::string_view separator;

  size_t size() const { return meanings.size(); }
  unsigned all() const { return (1U << size()) - 1; }
};

constexpr std::string_view kFastMathKeywords[] = {"reassoc",  "nnan", "ninf", "nsz", "arcp",
                                                  "contract", "afn",  "none", "fast"};
constexpr std::string_view kFastMathMeanings[] = {
    "operations may be regrouped",
    "no value is a NaN",
    "no value is infinite",
    "the sign of a zero does not matter",
    "a division may use the reciprocal",
    "operations may be fused",
    "functions may be approximated",
};
constexpr FlagSet kFastMathFlags{"a fast-math flag", kFastMathKeywords, kFastMathMeanings, ","};

constexpr std::string_view kOverflowKeywords[] = {"nsw", "nuw", "none"};
constexpr std::string_view kOverflowMeanings[] = {"no signed wrap", "no unsigned wrap"};
constexpr FlagSet kOverflowFlags{"an overflow flag", kOverflowKeywords, kOverflowMeanings, ", "};

/// `<` flag (`,` flag)* `>`
std::optional<unsigned> parseFlags(Parser& parser, const FlagSet& set) {
  unsigned flags = 0;
  const auto parseFlag = [&] {
    const auto index = parseCase(parser, {set.what, set.keywords});
    if (index && *index != set.size()) flags |= *index < set.size() ? 1U << *index : set.all();
    return index.has_value();
  };
  const uint32_t opener = parser.position();
  if (!parser.parseToken(TokenKind::Less, "before the flags") || !parser.parseList(Delimiter::None, parseFlag) ||
      !parser.parseClosing(TokenKind::Greater, opener)) {
    return std::nullopt;
  }
  return flags;
}

void printFlags(Printer& printer, const FlagSet& set, unsigned flags) {
  printer << '<';
  if (flags == 0) {
    printer << set.keywords[set.size()];
  } else if (flags == set.all() && set.keywords.size() > set.size() + 1) {
    printer << set.keywords.back();
  } else {
    for (size_t bit = 0; bit < set.size(); ++bit) {
      if (flags >> bit & 1) printer << set.keywords[bit] << (flags >> bit > 1 ? set.separator : "");
    }
  }
  printer << '>';
}

bool verifyFlags(EmitError emitError, const FlagSet& set, unsigned flags) {
  return flags <= set.all() || emitError("unknown-keyword"_code) << flags << " has a bit that is not " << set.what;
}

void describeFlags(Describer& describer, const FlagSet& set, unsigned flags) {
  for (size_t bit = 0; bit < set.size(); ++bit) {
    if (flags >> bit & 1) describer.fact(set.keywords[bit], set.meanings[bit]);
  }
}

template <typename Kind, const FlagSet& Set>
Attribute readFlags(Parser& parser, Type) {
  const auto flags = parseFlags(parser, Set);
  return flags ? Kind::get(parser.context(), *flags) : Attribute();
}

template <typename Kind, const FlagSet& Set>
constexpr Constraint flagsConstraint(std::string_view words, Keywords spellings) {
  return {
      .words = words,
      .test = constraints::is<Kind>,
      .spellings = spellings,
      .read =
          [](Parser& parser) {
            if (parser.at(TokenKind::HashIdentifier)) return parser.parseAttribute();
            const uint32_t begin = parser.position();
            const Attribute flags = readFlags<Kind, Set>(parser, {});
            parser.recordUse(parser.rangeFrom(begin), flags);
            return flags;
          },
      .write = [](Printer& printer, Attribute flags) { printFlags(printer, Set, flags.cast<Kind>().flags()); },
  };
}

// Enumerations

constexpr std::string_view kIntegerPredicates[] = {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"};
constexpr std::string_view kFloatPredicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                                 "ueq",   "ugt", "uge", "ult", "ule", "une", "uno", "true"};
constexpr std::string_view kRoundingModes[] = {"to_nearest_even", "downward", "upward", "toward_zero",
                                               "to_nearest_away"};
constexpr Enumeration kIntegerComparison{"a comparison of integers", kIntegerPredicates};
constexpr Enumeration kFloatComparison{"a comparison of floats", kFloatPredicates};
constexpr Enumeration kRoundingMode{"a rounding mode", kRoundingModes};

constexpr std::string_view kOverflowSpellings[] = {"#arith.overflow<none>", "#arith.overflow<nsw>",
                                                   "#arith.overflow<nuw>", "#arith.overflow<nsw, nuw>"};

}  // namespace

bool FastMathAttr::verify(EmitError emitError, unsigned flags) { return verifyFlags(emitError, kFastMathFlags, flags); }
void FastMathAttr::write(Printer& printer) const { printFlags(printer << "fastmath", kFastMathFlags, flags()); }
void FastMathAttr::describe(Describer& describer) const { describeFlags(describer, kFastMathFlags, flags()); }

bool OverflowAttr::verify(EmitError emitError, unsigned flags) { return verifyFlags(emitError, kOverflowFlags, flags); }
void OverflowAttr::write(Printer& printer) const { printFlags(printer << "overflow", kOverflowFlags, flags()); }
void OverflowAttr::describe(Describer& describer) const { describeFlags(describer, kOverflowFlags, flags()); }

constexpr Dialect::AttributeSyntax kFastMathSyntax{"fastmath", readFlags<FastMathAttr, kFastMathFlags>};
constexpr Dialect::AttributeSyntax kOverflowSyntax{"overflow", readFlags<OverflowAttr, kOverflowFlags>};

constexpr Constraint kFastMathAttr = flagsConstraint<FastMathAttr, kFastMathFlags>("an #arith.fastmath<…>", {});
constexpr Constraint kOverflowAttr =
    flagsConstraint<OverflowAttr, kOverflowFlags>("an #arith.overflow<…>", kOverflowSpellings);
constexpr Constraint kIntegerPredicateAttr =
    constraints::numbered<kIntegerComparison, 64>("an 'i64' from 0 (eq) to 9 (uge)");
constexpr Constraint kFloatPredicateAttr =
    constraints::numbered<kFloatComparison, 64>("an 'i64' from 0 (false) to 15 (true)");
constexpr Constraint kRoundingModeAttr =
    constraints::numbered<kRoundingMode, 32>("an 'i32' from 0 (to_nearest_even) to 4 (to_nearest_away)");

}  // namespace irpad::arith
