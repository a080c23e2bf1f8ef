#pragma once

#include <cstdint>

namespace irpad {

/// Bytes of text in one document.
inline constexpr uint32_t kMaxTextBytes = 64U << 20;
/// Bytes that aliases may stand for, one alone or all their uses together.
inline constexpr uint32_t kMaxExpansionBytes = 64U << 20;
/// Depth of regions, and of types, attributes and affine expressions. All recursion in the core is bounded by it.
inline constexpr unsigned kMaxNesting = 256;
/// Bits in the value of an integer, and in one element of a constant. Conversion to and from decimal is quadratic.
inline constexpr unsigned kMaxIntegerBits = 16384;
/// Digits in an integer literal, which are enough for `kMaxIntegerBits`. Further digits of a float only break ties.
inline constexpr unsigned kMaxLiteralDigits = 5000;
/// Diagnostics kept for one document. Further ones are only counted.
inline constexpr unsigned kMaxDiagnostics = 10000;

}  // namespace irpad
