#pragma once

// Integers and floats, bit by bit. Numbers that may be wider than a double are decimal text.

#include <optional>
#include <string>

#include "ir/handle.h"

namespace irpad {

struct IntegerPicture {
  uint32_t width = 0;
  /// The low 128 at most, the most significant first.
  std::string bits;
  std::string value;
  /// What the bits mean without a sign, if the type allows that reading and it differs.
  std::optional<std::string> unsignedValue;
  bool hasSignBit = false;
};

/// A finite value is exactly `significand` × 2^`exponent`.
struct FloatPicture {
  enum class Class : uint8_t { Normal, Subnormal, Zero, Infinite, Nan };

  Class valueClass = Class::Normal;
  /// The three fields, most significant bit first. A format may lack the sign or the mantissa.
  std::string signBits;
  std::string exponentBits;
  std::string mantissaBits;
  int32_t bias = 0;
  /// With the value's sign.
  std::string significand;
  int32_t exponent = 0;
  /// The bits of the significand that follow its binary point.
  uint32_t fractionBits = 0;
  /// The decimal literal that was rounded to it, if it was written as one.
  std::optional<std::string> literal;
};

std::optional<IntegerPicture> integerPicture(Handle handle);
/// `written` is the text of one use, or empty.
std::optional<FloatPicture> floatPicture(Handle handle, std::string_view written);

}  // namespace irpad
