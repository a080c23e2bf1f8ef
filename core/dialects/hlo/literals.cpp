// The literal of a constant is kept as its text. Here it is held to the constant's shape.

#include <charconv>

#include "builtin/numbers.h"
#include "dialects/hlo/shape_parser.h"
#include "source/pasted/hlo_looks.h"
#include "support/limits.h"

namespace irpad::hlo {
namespace {

class LiteralChecker {
 public:
  LiteralChecker(Scanner& in, ArrayShape shape) : in_(in), shape_(shape), element_(shape.tensor().elementType()) {}

  bool check() {
    // XLA takes one element for all of them.
    if (in_.peek() != '{') return checkElement();
    Scanner ahead = in_;
    if (ahead.consume('{') && ahead.consume("...") && ahead.consume('}')) {
      in_.seek(ahead.position());
      return true;
    }
    return checkDimension(0);
  }

 private:
  Report error(Code code, uint32_t begin) const { return in_.diagnostics().error(code, in_.rangeFrom(begin)); }

  bool checkDimension(size_t dimension) {
    const Shape sizes = shape_.tensor().shape();
    const uint32_t begin = in_.next();
    if (dimension == sizes.size() && in_.peek() != '{') return checkElement();
    if (!in_.expect('{')) return false;
    if (dimension == sizes.size() || dimension == kMaxNesting) {
      return error("dense-shape-mismatch"_code, begin) << "this literal has more levels of braces than " << shape_;
    }
    int64_t count = 0;
    for (; !in_.consume('}'); ++count) {
      if (!checkDimension(dimension + 1)) return false;
      in_.consume(',');
    }
    const bool isBounded = count < sizes[dimension] && shape_.text().find("<=") != std::string_view::npos;
    if (count == sizes[dimension] || isBounded) return true;
    return error("dense-shape-mismatch"_code, begin) << "this has " << counted(count, "element") << ", but dimension "
                                                     << dimension << " of " << shape_ << " is " << sizes[dimension];
  }

  bool checkElement() {
    const auto complex = element_.dyn_cast<ComplexType>();
    if (!complex) return checkNumber(element_);
    return in_.expect('(') && checkNumber(complex.elementType()) && in_.expect(',') &&
           checkNumber(complex.elementType()) && in_.expect(')');
  }

  bool checkNumber(Type type) {
    const uint32_t begin = in_.next();
    uint32_t end = begin;
    while (isInHloName(in_.at(end)) || in_.at(end) == '+') ++end;
    if (end == begin) return in_.expected("a number");
    in_.seek(end);
    const std::string_view text = in_.rangeFrom(begin).of(in_.text());
    const std::string_view magnitude = text.substr(text.starts_with('-') ? 1 : 0);
    const bool isInteger = !magnitude.empty() && std::ranges::all_of(magnitude, isDigit);
    if (const auto floats = type.dyn_cast<FloatType>()) {
      if (magnitude == "nan") return in_.at(end) != '(' || in_.skipGroup();
      if (magnitude == "inf") return true;
      if (isDecimal(magnitude)) return fitsFloat(magnitude, floats) || outOfRange("float-out-of-range"_code, begin);
    } else if (isSignlessInteger(type)) {
      if (isInteger || text == "true" || text == "false") return true;
    } else if (isInteger) {
      return fitsInteger(text, type.cast<IntegerType>()) || outOfRange("integer-out-of-range"_code, begin);
    }
    return error("literal-type-mismatch"_code, begin)
           << inQuotes(text) << " is no element of the type " << inQuotes(shape_.elementName());
  }

  Report outOfRange(Code code, uint32_t begin) const {
    return error(code, begin) << "this number is outside the range of " << inQuotes(shape_.elementName());
  }

  /// decimal ::= digit* `.`? digit* ([eE] [+-]? digit+)?
  static bool isDecimal(std::string_view text) {
    const size_t mark = text.find_first_of("eE");
    const std::string_view digits = text.substr(0, mark);
    std::string_view exponent = mark == std::string_view::npos ? "0" : text.substr(mark + 1);
    if (exponent.starts_with('+') || exponent.starts_with('-')) exponent.remove_prefix(1);
    const auto points = std::ranges::count(digits, '.');
    const auto figures = std::ranges::count_if(digits, isDigit);
    return figures > 0 && points <= 1 && figures + points == std::ssize(digits) && !exponent.empty() &&
           std::ranges::all_of(exponent, isDigit);
  }

  static bool fitsFloat(std::string_view text, FloatType type) {
    const Float value = Float::fromDecimal(type.format(), text);
    return value.isFinite() || !type.format().hasZero;
  }

  /// XLA also reads a `u64` by its bits, as a negative number.
  static bool fitsInteger(std::string_view text, IntegerType type) {
    const bool isNegative = text.starts_with('-');
    uint64_t magnitude = 0;
    if (std::from_chars(text.data() + (isNegative ? 1 : 0), text.data() + text.size(), magnitude).ec != std::errc()) {
      return false;
    }
    const uint64_t half = uint64_t{1} << (type.width() - 1);
    if (isNegative) return magnitude <= (type.isSigned() || type.width() == 64 ? half : 0);
    return (type.isSigned() ? magnitude : magnitude / 2) < half;
  }

  Scanner& in_;
  ArrayShape shape_;
  Type element_;
};

}  // namespace

bool checkLiteral(Scanner& in, Type shape) {
  if (const auto array = shape.dyn_cast<ArrayShape>()) return LiteralChecker(in, array).check();
  const auto tuple = shape.dyn_cast<TupleShape>();
  if (!tuple) return in.parseValue().has_value();
  if (!in.expect('(')) return false;
  for (size_t i = 0; i < tuple.items().size(); ++i) {
    if ((i > 0 && !in.expect(',')) || !checkLiteral(in, tuple.items()[i])) return false;
  }
  return in.expect(')');
}

}  // namespace irpad::hlo
