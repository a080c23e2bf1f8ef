#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace irpad {

/// The layout of one binary floating-point type.
struct FloatFormat {
  /// What becomes of the encodings that IEEE 754 gives to infinities and NaNs.
  enum class Specials : uint8_t { Ieee, NanIsAllOnes, NanIsNegativeZero, None };

  /// The type's keyword, such as `bf16`.
  std::string_view name;
  unsigned width;
  unsigned exponentBits;
  /// The stored bits below the exponent.
  unsigned mantissaBits;
  int bias;
  Specials specials = Specials::Ieee;
  bool hasSign = true;
  bool hasZero = true;
  bool storesIntegerBit = false;

  /// The bits of a significand, with the one before the point.
  unsigned precision() const { return mantissaBits + (storesIntegerBit ? 0 : 1); }

  static const FloatFormat& f64();
  static std::span<const FloatFormat> all();
  /// Null if no format has that keyword.
  static const FloatFormat* named(std::string_view name);
};

/// A bit pattern in some format.
class Float {
 public:
  __extension__ using Bits = unsigned __int128;

  /// The magnitude `significand` * 2^`exponent`.
  struct Magnitude {
    Bits significand;
    int exponent;
  };

  Float(const FloatFormat& format, Bits bits) : format_(&format), bits_(bits) {
    if (format.storesIntegerBit) settleIntegerBit();
  }
  /// The low bits of little-endian `bytes`.
  static Float fromBytes(const FloatFormat& format, std::string_view bytes);
  /// Rounds to nearest, ties to even. Unless `isExact`, the true magnitude is a little larger than the one given.
  /// What is too large becomes infinite, or failing that NaN, or failing that the largest value.
  static Float rounded(const FloatFormat& format, bool negative, Magnitude magnitude, bool isExact = true);
  static Float fromDouble(const FloatFormat& format, double value);
  /// Rounds a decimal literal, which may have a sign, once and correctly.
  static Float fromDecimal(const FloatFormat& format, std::string_view literal);
  static Float largest(const FloatFormat& format);
  static Float smallestPositive(const FloatFormat& format);

  const FloatFormat& format() const { return *format_; }
  Bits bits() const { return bits_; }
  bool isNegative() const;
  bool isZero() const;
  bool isNan() const;
  bool isInfinite() const;
  bool isFinite() const { return !isNan() && !isInfinite(); }
  /// It must be finite.
  Magnitude magnitude() const;
  Float convertedTo(const FloatFormat& format) const;
  double toDouble() const;
  /// Little-endian, padded with zeros to whole bytes.
  void appendBytes(std::string& out) const;
  /// True if `appendTo` gives the bits and not a decimal.
  bool printsAsBits() const;

 private:
  /// Maps the encodings in which a stored integer bit contradicts the exponent to those that they are read as.
  void settleIntegerBit();

  const FloatFormat* format_;
  Bits bits_;
};

/// The bits up to the highest one that is set.
int bitLength(Float::Bits bits);

/// As MLIR prints it: six decimals if they read back exactly, else all that are needed, else the bits in hexadecimal.
void appendTo(std::string& out, const Float& value);

}  // namespace irpad
