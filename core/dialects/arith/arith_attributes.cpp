#include "dialects/arith/arith_attributes.h"

#include <algorithm>

#include "ir/describer.h"
#include "ir/printer.h"
#include "text/parser.h"

namespace irpad::arith {
namespace {

using Keywords = std::span<const std::string_view>;

/// keyword | string, as its place among `keywords`
std::optional<unsigned> parseOneOf(Parser& parser, Keywords keywords, std::string_view what) {
  const SourceRange range = parser.token().range;
  const auto written = parser.parseKeywordOrString(what);
  if (!written) return std::nullopt;
  const auto found = std::find(keywords.begin(), keywords.end(), *written);
  if (found != keywords.end()) return found - keywords.begin();

  const Report report = parser.error("unknown-keyword"_code, range) << inQuotes(*written) << " is not " << what;
  NearestName nearest(*written);
  for (const std::string_view keyword : keywords) {
    report << (keyword == keywords.front() ? " (" : ", ") << keyword;
    nearest.consider(keyword);
  }
  return (report << ')').suggest(nearest.best());
}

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
    const auto index = parseOneOf(parser, set.keywords, set.what);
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

struct Enumeration {
  std::string_view what;
  Keywords keywords;
  unsigned width;
};

constexpr std::string_view kIntegerPredicates[] = {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"};
constexpr std::string_view kFloatPredicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                                 "ueq",   "ugt", "uge", "ult", "ule", "une", "uno", "true"};
constexpr std::string_view kRoundingModes[] = {"to_nearest_even", "downward", "upward", "toward_zero",
                                               "to_nearest_away"};
constexpr Enumeration kIntegerComparison{"a comparison of integers", kIntegerPredicates, 64};
constexpr Enumeration kFloatComparison{"a comparison of floats", kFloatPredicates, 64};
constexpr Enumeration kRoundingMode{"a rounding mode", kRoundingModes, 32};

bool isCase(const Enumeration& enumeration, Attribute attribute) {
  const auto number = attribute.dyn_cast_or_null<IntegerAttr>();
  return number && isSignlessInteger(number.type(), enumeration.width) &&
         static_cast<uint64_t>(number.toInt64()) < enumeration.keywords.size();
}

Attribute readCase(Parser& parser, const Enumeration& enumeration) {
  const uint32_t begin = parser.position();
  const auto index = parseOneOf(parser, enumeration.keywords, enumeration.what);
  if (!index) return {};
  Context& context = parser.context();
  const Attribute number = IntegerAttr::get(context, IntegerType::get(context, enumeration.width), *index);
  parser.recordUse(parser.rangeFrom(begin), number);
  return number;
}

template <const Enumeration& Cases>
constexpr Constraint enumConstraint(std::string_view words, Keywords numbers) {
  return {
      .words = words,
      .test = [](Attribute attribute) { return isCase(Cases, attribute); },
      .spellings = numbers.first(Cases.keywords.size()),
      .read = [](Parser& parser) { return readCase(parser, Cases); },
      .write = [](Printer& printer,
                  Attribute number) { printer << Cases.keywords[number.cast<IntegerAttr>().toInt64()]; },
  };
}

constexpr std::string_view kI64Numbers[] = {"0", "1", "2",  "3",  "4",  "5",  "6",  "7",
                                            "8", "9", "10", "11", "12", "13", "14", "15"};
constexpr std::string_view kI32Numbers[] = {"0 : i32", "1 : i32", "2 : i32", "3 : i32", "4 : i32"};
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
    enumConstraint<kIntegerComparison>("an 'i64' from 0 (eq) to 9 (uge)", kI64Numbers);
constexpr Constraint kFloatPredicateAttr =
    enumConstraint<kFloatComparison>("an 'i64' from 0 (false) to 15 (true)", kI64Numbers);
constexpr Constraint kRoundingModeAttr =
    enumConstraint<kRoundingMode>("an 'i32' from 0 (to_nearest_even) to 4 (to_nearest_away)", kI32Numbers);

}  // namespace irpad::arith
