#pragma once

// The quick way to do what the ops of lane.h do: in plain loops over the host's numbers, which the compiler turns into
// SIMD instructions. Narrower numbers are widened for it, and cut back afterwards.
//
// A loop handles only the usual case. It may decline a batch, and the exact kernel then goes through that.

#include "semantics/kernels/lane.h"

namespace irpad {

/// Some elements of each operand, and room for those of the result.
struct Batch {
  static constexpr size_t kMostElements = 256;
  static constexpr size_t kMostOperands = 3;

  const Arithmetic& arithmetic;
  RealFunction* function;
  /// Each number here has 64 bits, and not 32. It is a float if those of its tensor are.
  bool isWide;
  /// In the tensors: of the first operand, and of the result.
  unsigned inputWidth;
  unsigned outputWidth;
  size_t count = 0;
  /// The first stands in for those that are not there.
  const void* operands[kMostOperands] = {};
  void* result = nullptr;

  /// Of each number here.
  unsigned width() const { return isWide ? 64 : 32; }
};

namespace quick {

/// True for the numbers that a batch can stand for.
bool canHold(const ElementLayout& layout);
/// Widens `count` numbers of a tensor, and the inverse.
void load(const Batch& batch, const ElementLayout& layout, const char* from, size_t count, void* to);
void store(const Batch& batch, const ElementLayout& layout, char* to);
/// Of floats in a batch.
bool hasNan(const Batch& batch, const void* numbers);
bool areFinite(const Batch& batch, const void* numbers);

/// False if it declines.
using Loop = bool(const Batch& batch);

namespace integers {
Loop add, subtract, multiply, divide, remainder, negate, maximum, minimum, compare, resize;
Loop bitwiseAnd, bitwiseOr, bitwiseXor, bitwiseNot, shiftLeft, shiftRight;
}  // namespace integers

/// Where one of these gives a NaN, the exact kernel has the last word.
namespace floats {
Loop add, subtract, multiply, divide, remainder, multiplyAndAdd, negate, absolute, maximum, minimum;
Loop compare, compareInTotalOrder, convert, fromInteger, toInteger, applyInDoubles;
}  // namespace floats

}  // namespace quick
}  // namespace irpad
