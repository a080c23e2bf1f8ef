#include "views/attributes/attribute_numbers.h"

#include "builtin/numbers.h"

namespace irpad {
namespace {

constexpr unsigned kShownBits = 128;
constexpr size_t kLongestLiteral = 400;
/// Writing a wider one in decimal takes too long for a view, and nobody would read it.
constexpr unsigned kWidestDecimal = 4096;

Float::Bits lowBits(Float::Bits bits, unsigned count) { return bits & ((Float::Bits{1} << count) - 1); }

std::string binary(Float::Bits bits, unsigned count) {
  std::string text;
  while (count-- > 0) text += (bits >> count & 1) != 0 ? '1' : '0';
  return text;
}

std::optional<std::string> decimalLiteral(std::string_view written) {
  // A tag in parentheses may come first.
  if (written.starts_with('(')) written.remove_prefix(written.find(')') + 1);
  const std::string_view literal = written.substr(0, written.find_first_not_of("0123456789.eE+-"));
  if (literal.find('.') == std::string_view::npos || literal.size() > kLongestLiteral) return std::nullopt;
  return std::string(literal);
}

FloatPicture::Class classOf(const Float& value, bool isSubnormal) {
  if (value.isNan()) return FloatPicture::Class::Nan;
  if (value.isInfinite()) return FloatPicture::Class::Infinite;
  if (value.isZero()) return FloatPicture::Class::Zero;
  return isSubnormal ? FloatPicture::Class::Subnormal : FloatPicture::Class::Normal;
}

}  // namespace

std::optional<IntegerPicture> integerPicture(Handle handle) {
  const auto integer = handle.dyn_cast<IntegerAttr>();
  if (!integer || integer.value().magnitudeBits() > kWidestDecimal) return std::nullopt;
  const WideInt value = integer.value();
  const auto type = integer.type().dyn_cast<IntegerType>();
  const unsigned width = scalarWidth(integer.type());
  const unsigned shown = std::min(width, kShownBits);
  std::string bytes;
  value.appendBytes(bytes, shown);
  Float::Bits bits = 0;
  for (size_t i = bytes.size(); i-- > 0;) bits = bits << 8 | static_cast<uint8_t>(bytes[i]);

  IntegerPicture picture{.width = width,
                         .bits = binary(bits, shown),
                         .value = concat(value),
                         .hasSignBit = width > 0 && !integer.isa<BoolAttr>() && !(type && type.isUnsigned())};
  if (value.isNegative() && width <= kShownBits && !(type && type.isSigned())) {
    picture.unsignedValue = concat(value.wrapped(width, false));
  }
  return picture;
}

std::optional<FloatPicture> floatPicture(Handle handle, std::string_view written) {
  const auto number = handle.dyn_cast<FloatAttr>();
  if (!number) return std::nullopt;
  const Float value = number.value();
  const FloatFormat& format = value.format();
  const Float::Bits mantissa = lowBits(value.bits(), format.mantissaBits);
  const auto biased = static_cast<int32_t>(lowBits(value.bits() >> format.mantissaBits, format.exponentBits));
  // A format with no zero has no subnormals either: its least exponent is like any other.
  const bool isSubnormal = biased == 0 && format.hasZero;
  const unsigned fractionBits = format.mantissaBits - (format.storesIntegerBit ? 1 : 0);
  const Float::Bits significand =
      isSubnormal || format.storesIntegerBit ? mantissa : mantissa | Float::Bits{1} << fractionBits;
  const std::array words{static_cast<uint64_t>(significand), static_cast<uint64_t>(significand >> 64)};

  return FloatPicture{
      .valueClass = classOf(value, isSubnormal),
      .signBits = binary(value.bits() >> (format.mantissaBits + format.exponentBits), format.hasSign ? 1 : 0),
      .exponentBits = binary(biased, format.exponentBits),
      .mantissaBits = binary(mantissa, format.mantissaBits),
      .bias = format.bias,
      .significand = concat(
          WideInt::fromWords(value.isNegative() && significand != 0, std::span(words).first(words[1] != 0 ? 2 : 1))),
      .exponent = (isSubnormal ? 1 : biased) - format.bias - static_cast<int32_t>(fractionBits),
      .fractionBits = fractionBits,
      .literal = decimalLiteral(written),
  };
}

}  // namespace irpad
