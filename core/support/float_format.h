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

  static std::span<const FloatFormat> all();
  /// Null if no format has that keyword.
  static const FloatFormat* named(std::string_view name);
};

/// A bit pattern in some format.
class Float {
 public:
  __extension__ using Bits = unsigned __int128;

  Float(const FloatFormat& format, Bits bits) : format_(&format), bits_(bits) {}
  /// Rounds to nearest, ties to even.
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
  double toDouble() const;

 private:
  const FloatFormat* format_;
  Bits bits_;
};

/// As MLIR prints it: six decimals if they read back exactly, else all that are needed, else the bits in hexadecimal.
void appendTo(std::string& out, const Float& value);

}  // namespace irpad
