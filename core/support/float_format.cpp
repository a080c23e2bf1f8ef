#include "support/float_format.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace irpad {
namespace {

using Bits = Float::Bits;
using enum FloatFormat::Specials;

constexpr std::array<FloatFormat, 18> kFormats{{
    // name, width, exponent bits, mantissa bits, bias
    {"f64", 64, 11, 52, 1023},
    {"f32", 32, 8, 23, 127},
    {"f16", 16, 5, 10, 15},
    {"bf16", 16, 8, 7, 127},
    {"tf32", 19, 8, 10, 127},
    {"f80", 80, 15, 64, 16383, Ieee, /*hasSign=*/true, /*hasZero=*/true, /*storesIntegerBit=*/true},
    {"f128", 128, 15, 112, 16383},
    {"f8E5M2", 8, 5, 2, 15},
    {"f8E4M3", 8, 4, 3, 7},
    {"f8E3M4", 8, 3, 4, 3},
    {"f8E4M3FN", 8, 4, 3, 7, NanIsAllOnes},
    {"f8E5M2FNUZ", 8, 5, 2, 16, NanIsNegativeZero},
    {"f8E4M3FNUZ", 8, 4, 3, 8, NanIsNegativeZero},
    {"f8E4M3B11FNUZ", 8, 4, 3, 11, NanIsNegativeZero},
    {"f8E8M0FNU", 8, 8, 0, 127, NanIsAllOnes, /*hasSign=*/false, /*hasZero=*/false},
    {"f6E2M3FN", 6, 2, 3, 1, None},
    {"f6E3M2FN", 6, 3, 2, 3, None},
    {"f4E2M1FN", 4, 2, 1, 1, None},
}};

constexpr Bits bit(unsigned position) { return Bits{1} << position; }
constexpr Bits ones(unsigned count) { return count >= 128 ? ~Bits{0} : bit(count) - 1; }

Bits signBit(const FloatFormat& format, bool negative) {
  return negative && format.hasSign ? bit(format.width - 1) : 0;
}
/// The exponent and the mantissa. As integers, these patterns are in the order of the values that they stand for.
Bits magnitudeMask(const FloatFormat& format) { return ones(format.exponentBits + format.mantissaBits); }
Bits integerBit(const FloatFormat& format) { return bit(format.precision() - 1); }

Bits infinityBits(const FloatFormat& format) {
  return (ones(format.exponentBits) << format.mantissaBits) | (format.storesIntegerBit ? integerBit(format) : 0);
}

Bits largestBits(const FloatFormat& format) {
  if (format.specials == Ieee) return magnitudeMask(format) - bit(format.mantissaBits);
  return magnitudeMask(format) - (format.specials == NanIsAllOnes ? 1 : 0);
}

/// A format with no NaN gives a zero.
Float quietNan(const FloatFormat& format, bool negative) {
  if (format.specials == NanIsNegativeZero) return {format, signBit(format, true)};
  Bits bits = signBit(format, negative);
  if (format.specials == Ieee) bits |= infinityBits(format) | (integerBit(format) >> 1);
  if (format.specials == NanIsAllOnes) bits |= magnitudeMask(format);
  return {format, bits};
}

Float overflowed(const FloatFormat& format, bool negative) {
  if (format.specials == Ieee) return {format, signBit(format, negative) | infinityBits(format)};
  if (format.specials == None) return {format, signBit(format, negative) | largestBits(format)};
  return quietNan(format, negative);
}

/// A format with no zero gives its smallest value.
Float zero(const FloatFormat& format, bool negative) {
  return {format, signBit(format, negative && format.specials != NanIsNegativeZero)};
}

/// The lowest exponent field of a normal number. A format with no zero has no subnormals either.
int lowestNormalField(const FloatFormat& format) { return format.hasZero ? 1 : 0; }

/// The power of two that the last bit of a significand stands for, under a given exponent field.
int unitExponent(const FloatFormat& format, int field) {
  return std::max(field, lowestNormalField(format)) - format.bias - static_cast<int>(format.precision()) + 1;
}

Bits shiftRightToNearestEven(Bits value, int count, bool isExact) {
  if (count > 128) return 0;
  const Bits kept = count == 128 ? 0 : value >> count;
  const Bits lost = value & ones(count);
  const Bits half = bit(count - 1);
  return kept + (lost > half || (lost == half && (!isExact || (kept & 1) != 0)) ? 1 : 0);
}

}  // namespace

int bitLength(Bits bits) {
  const auto high = static_cast<uint64_t>(bits >> 64);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<uint64_t>(bits));
}

const FloatFormat& FloatFormat::f64() { return kFormats[0]; }
std::span<const FloatFormat> FloatFormat::all() { return kFormats; }

const FloatFormat* FloatFormat::named(std::string_view name) {
  for (const FloatFormat& format : kFormats) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

Float Float::fromBytes(const FloatFormat& format, std::string_view bytes) {
  Bits bits = 0;
  std::memcpy(&bits, bytes.data(), std::min(bytes.size(), sizeof bits));
  return {format, bits & ones(format.width)};
}

Float Float::rounded(const FloatFormat& format, bool negative, Magnitude magnitude, bool isExact) {
  if (magnitude.significand == 0) return zero(format, negative);
  if (negative && !format.hasSign) return quietNan(format, false);
  const int precision = static_cast<int>(format.precision());
  int field = std::max(magnitude.exponent + bitLength(magnitude.significand) - 1 + format.bias,  //
                       lowestNormalField(format));
  const int excess = unitExponent(format, field) - magnitude.exponent;
  Bits significand =
      excess > 0 ? shiftRightToNearestEven(magnitude.significand, excess, isExact) : magnitude.significand << -excess;
  if (significand == 0) return zero(format, negative);
  if (bitLength(significand) > precision) {
    significand >>= 1;
    ++field;
  }
  if (bitLength(significand) < precision) field = 0;
  if (field >= 1 << format.exponentBits) return overflowed(format, negative);
  const Bits bits = (static_cast<Bits>(field) << format.mantissaBits) | (significand & ones(format.mantissaBits));
  return bits > largestBits(format) ? overflowed(format, negative) : Float(format, signBit(format, negative) | bits);
}

Float Float::fromDouble(const FloatFormat& format, double value) {
  return Float(FloatFormat::f64(), std::bit_cast<uint64_t>(value)).convertedTo(format);
}

Float Float::largest(const FloatFormat& format) { return {format, largestBits(format)}; }
Float Float::smallestPositive(const FloatFormat& format) { return {format, format.hasZero ? 1U : 0U}; }

bool Float::isNegative() const { return (bits_ & signBit(*format_, true)) != 0; }
bool Float::isZero() const { return format_->hasZero && (bits_ & magnitudeMask(*format_)) == 0 && !isNan(); }

bool Float::isNan() const {
  if (format_->specials == NanIsNegativeZero) return bits_ == signBit(*format_, true);
  return (bits_ & magnitudeMask(*format_)) > largestBits(*format_) && !isInfinite();
}

bool Float::isInfinite() const {
  return format_->specials == Ieee && (bits_ & magnitudeMask(*format_)) == infinityBits(*format_);
}

Float::Magnitude Float::magnitude() const {
  const auto field = static_cast<int>((bits_ & magnitudeMask(*format_)) >> format_->mantissaBits);
  const Bits leadingOne = field >= lowestNormalField(*format_) ? integerBit(*format_) : 0;
  return {(bits_ & ones(format_->mantissaBits)) | leadingOne, unitExponent(*format_, field)};
}

Float Float::convertedTo(const FloatFormat& format) const {
  if (&format == format_) return *this;
  if (isNan()) return quietNan(format, isNegative());
  return isInfinite() ? overflowed(format, isNegative()) : rounded(format, isNegative(), magnitude());
}

double Float::toDouble() const {
  return std::bit_cast<double>(static_cast<uint64_t>(convertedTo(FloatFormat::f64()).bits_));
}

void Float::appendBytes(std::string& out) const {
  out.append(reinterpret_cast<const char*>(&bits_), (format_->width + 7) / 8);
}

void Float::settleIntegerBit() {
  const Bits exponent = ones(format_->exponentBits) << format_->mantissaBits;
  const bool isSet = (bits_ & integerBit(*format_)) != 0;
  if ((bits_ & exponent) == 0 && isSet) {
    bits_ |= bit(format_->mantissaBits);
  } else if ((bits_ & exponent) != 0 && !isSet) {
    bits_ |= exponent;
  }
}

}  // namespace irpad
