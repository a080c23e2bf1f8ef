#include "formats/mlir/scalar_reader.h"

#include <bit>

#include "support/limits.h"

namespace irpad {
namespace {

bool isUnsigned(Type type) { return type.isa<IntegerType>() && type.cast<IntegerType>().isUnsigned(); }

/// The keyword of the narrowest usual type that is like `type` and holds `value`.
std::string integerTypeFor(const WideInt& value, Type type) {
  const bool staysUnsigned = isUnsigned(type) && !value.isNegative();
  unsigned width = std::bit_ceil(std::max(scalarWidth(type), 8U));
  while (!value.fits(width, !staysUnsigned)) width *= 2;
  if (staysUnsigned) return concat("ui", width);
  return concat(type.isa<IntegerType>() && type.cast<IntegerType>().isSigned() ? "si" : "i", width);
}

bool isZeroLiteral(std::string_view decimal) {
  const size_t first = decimal.find_first_not_of("0.");
  return first == std::string_view::npos || !isDigit(decimal[first]);
}

/// True if the magnitude of `wide` is beyond the range of `format`, and does not merely round to its largest value.
bool overflowsFormat(Float wide, Float narrowed) {
  if (!narrowed.isFinite() || wide.isInfinite()) return true;
  if (narrowed.format().specials != FloatFormat::Specials::None) return false;
  // Such a format saturates, so see what it would round to with more exponents.
  FloatFormat roomier = narrowed.format();
  ++roomier.exponentBits;
  ++roomier.width;
  return wide.convertedTo(roomier).toDouble() != narrowed.toDouble();
}

/// Adds how MLIR spells a word that other languages have for a value.
Report explainForeignWord(Report report, std::string_view word) {
  if (word == "True" || word == "False") return report.suggest(word == "True" ? "true" : "false");
  if (word == "inf" || word == "Inf") return report << "; infinity is written as its bits, such as 0x7F800000 in 'f32'";
  if (word == "nan" || word == "NaN") return report << "; NaN is written as its bits, such as 0x7FC00000 in 'f32'";
  return report;
}

/// The length of the `e-5` that `text` starts with, or 0.
uint32_t exponentLength(std::string_view text) {
  if (text.size() < 2 || (text[0] | 0x20) != 'e') return 0;
  const size_t digits = text[1] == '-' || text[1] == '+' ? 2 : 1;
  const size_t end = std::min(text.find_first_not_of("0123456789", digits), text.size());
  return end > digits ? end : 0;
}

}  // namespace

std::optional<Scalar> parseScalar(Parser& parser, std::string_view what) {
  const uint32_t begin = parser.position();
  const bool isNegative = parser.consume(TokenKind::Minus);
  const Token& token = parser.token();
  if (!token.is(TokenKind::Integer) && !token.is(TokenKind::Float)) {
    if (isNegative || (!token.is(TokenKind::String) && !token.isKeyword("true") && !token.isKeyword("false"))) {
      return explainForeignWord(parser.expected(isNegative ? "a number after '-'" : what), token.text);
    }
  } else if (token.is(TokenKind::Integer)) {
    const std::string_view rest = parser.text().substr(token.range.end);
    if (const uint32_t length = exponentLength(rest)) {
      return (parser.error("syntax"_code, {token.range.begin, token.range.end + length})
              << "a float needs a point before its exponent")
          .suggest(concat(token.text, ".0", rest.substr(0, length)));
    }
  }
  const Scalar scalar{{begin, token.range.end}, token.range.begin, token.kind};
  parser.advance();
  return scalar;
}

ScalarReader::ScalarReader(Parser& parser, Type type, SourceRange spelling)
    : parser_(parser),
      type_(type),
      spelling_(spelling),
      width_(scalarWidth(type)),
      format_(type.isa<FloatType>() ? &type.cast<FloatType>().format() : nullptr) {}

std::optional<WideInt> ScalarReader::readInteger(const Scalar& scalar) {
  const std::string_view token = scalar.token(parser_.text());
  if (scalar.kind == TokenKind::Identifier && width_ == 1) return WideInt(token == "true" ? 1 : 0);
  if (scalar.kind != TokenKind::Integer) {
    const Report report = mismatch(scalar, "an integer");
    if (scalar.kind == TokenKind::String) return report;
    if (const size_t point = token.find('.'); point != token.npos && token.find_last_not_of('0') == point) {
      report.replaceWith(concat(scalar.isNegative() ? "-" : "", token.substr(0, point)));
    }
    return offerType(report, scalar.kind == TokenKind::Float ? "f32" : "i1");
  }
  std::optional<WideInt> value = readMagnitude(scalar);
  if (!value) return std::nullopt;
  if (scalar.isNegative()) {
    if (value->isZero()) {
      return (parser_.error("integer-out-of-range"_code, scalar.range) << "integers have no negative zero")
          .replaceWith("0");
    }
    value = -*value;
  }
  const bool isSigned = readsAsSigned(type_);
  if (value->fits(width_, isSigned)) return value;
  if (!fitsIntegerType(*value, type_) && !(allowsNegativeUnsigned_ && value->fits(width_, true))) {
    return offerType(parser_.error("integer-out-of-range"_code, scalar.range)
                         << written(scalar) << " is out of range: " << describeIntegerRange(type_),
                     integerTypeFor(*value, type_));
  }
  const WideInt wrapped = value->wrapped(width_, isSigned);
  // Who writes `0xFF` means the bits, and either way of reading a single bit is usual.
  if (!token.starts_with("0x") && width_ > 1 && !hasWarned_) {
    const std::string kept = concat(wrapped);
    const Report report = warnOnce("integer-wraps"_code, scalar);
    report << written(scalar) << " becomes " << abbreviated(kept, 40) << ": " << describeIntegerRange(type_);
    offerType(report, integerTypeFor(*value, type_)).replaceWith(kept);
  }
  return wrapped;
}

std::optional<WideInt> ScalarReader::readMagnitude(const Scalar& scalar) {
  const std::string_view token = scalar.token(parser_.text());
  if (token.size() <= kMaxLiteralDigits) {
    WideInt value = WideInt::fromLiteral(token);
    if (value.magnitudeBits() <= kMaxIntegerBits) return value;
  }
  return parser_.error("limit-integer-size"_code, scalar.range)
         << "the integer is beyond the limit of " << kMaxIntegerBits << " bits and " << kMaxLiteralDigits << " digits";
}

std::optional<Float> ScalarReader::readFloat(const Scalar& scalar) {
  if (scalar.kind == TokenKind::Float) return readDecimal(scalar);
  if (scalar.kind != TokenKind::Integer) return mismatch(scalar, "a float");
  if (scalar.token(parser_.text()).starts_with("0x")) return readBitPattern(scalar);
  return mismatch(scalar, "a float").suggest(concat(scalar.range.of(parser_.text()), ".0"));
}

std::optional<Float> ScalarReader::readBitPattern(const Scalar& scalar) {
  if (scalar.isNegative()) {
    return parser_.error("float-bit-pattern"_code, scalar.range)
           << "a hexadecimal float gives all its bits, the sign among them, so it takes no '-'";
  }
  const std::optional<WideInt> bits = readMagnitude(scalar);
  if (!bits) return std::nullopt;
  if (bits->magnitudeBits() > width_) {
    return parser_.error("float-bit-pattern"_code, scalar.range)
           << written(scalar) << " has " << bits->magnitudeBits() << " bits, but " << type_ << " has " << width_;
  }
  std::string bytes;
  bits->appendBytes(bytes, width_);
  return Float::fromBytes(*format_, bytes);
}

/// As in MLIR, a decimal is rounded to a double first, whatever its type.
Float ScalarReader::readDecimal(const Scalar& scalar) {
  const std::string_view token = scalar.token(parser_.text());
  const auto roundTo = [&](const FloatFormat& format) {
    const Float magnitude = Float::fromDecimal(format, token);
    return scalar.isNegative() ? Float(format, magnitude.bits() | Float::Bits{1} << (format.width - 1)) : magnitude;
  };
  const Float wide = roundTo(FloatFormat::f64());
  const Float value = wide.convertedTo(*format_);
  const bool overflows = overflowsFormat(wide, value);
  const bool underflows = format_->hasZero ? value.isZero() && !isZeroLiteral(token)
                                           : wide.toDouble() < Float::smallestPositive(*format_).toDouble() / 2;
  if (!overflows && !underflows) return value;
  if (width_ > 64) {
    // The printer writes values beyond a double's range in decimal too. MLIR loses them when it reads them back.
    const Float direct = roundTo(*format_);
    if (concat(direct) == scalar.range.of(parser_.text())) return direct;
  }
  warnOfChangedFloat(scalar, value, overflows);
  return value;
}

void ScalarReader::warnOfChangedFloat(const Scalar& scalar, Float value, bool overflows) {
  if (hasWarned_) return;
  const Report report = warnOnce("float-out-of-range"_code, scalar);
  report << written(scalar) << " becomes ";
  if (value.isFinite()) {
    report << (value.isZero() ? "zero" : concat(value));
  } else {
    report << (value.isNan() ? "NaN" : "infinite");
  }
  const FloatFormat& narrowest = width_ > 64 ? FloatFormat::f64() : *format_;
  if (width_ > 64) report << ", as a decimal is read as an 'f64' first";
  if (scalar.isNegative() && !narrowest.hasSign) {
    report << ": " << type_ << " has no sign";
  } else {
    report << ": the " << (overflows ? "largest " : "smallest positive ") << inQuotes(narrowest.name) << " is "
           << (overflows ? Float::largest(narrowest) : Float::smallestPositive(narrowest));
  }
  for (const std::string_view keyword : {"f32", "f64"}) {
    const std::string_view token = scalar.token(parser_.text());
    const Float wider = Float::fromDecimal(*FloatFormat::named(keyword), token);
    if (!wider.isFinite() || (wider.isZero() && !isZeroLiteral(token))) continue;
    offerType(report, keyword);
    break;
  }
}

bool ScalarReader::appendBytes(const Scalar& scalar, std::string& bytes) {
  if (format_) {
    const std::optional<Float> value = readFloat(scalar);
    if (value) value->appendBytes(bytes);
    return value.has_value();
  }
  const std::optional<WideInt> value = readInteger(scalar);
  if (value) value->appendBytes(bytes, width_);
  return value.has_value();
}

std::string ScalarReader::written(const Scalar& scalar) const {
  return concat(scalar.isNegative() ? "-" : "", abbreviated(scalar.token(parser_.text()), 40));
}

Report ScalarReader::mismatch(const Scalar& scalar, std::string_view expected) {
  return parser_.error("literal-type-mismatch"_code, scalar.range)
         << "expected " << expected << " for " << type_ << ", found " << inQuotes(written(scalar));
}

Report ScalarReader::warnOnce(Code code, const Scalar& scalar) {
  return std::exchange(hasWarned_, true) ? Report() : parser_.warning(code, scalar.range);
}

/// Adds a fix that puts `keyword` in the place of the type, if the text spells it out and hides it behind no alias.
Report ScalarReader::offerType(Report report, std::string_view keyword) const {
  const std::string_view spelling = spelling_.of(parser_.text());
  const std::string old = type_.str();
  const size_t offset = spelling.find(old);
  if (offset == std::string_view::npos || spelling.find('!') < offset) return report;
  const uint32_t begin = spelling_.begin + offset;
  return report.fix(concat("Change the type to ", inQuotes(keyword)),
                    {begin, begin + static_cast<uint32_t>(old.size())}, std::string(keyword));
}

}  // namespace irpad
