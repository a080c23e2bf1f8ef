#pragma once

// What an elementwise op makes of one element of each operand. `kernels::map` applies that to whole tensors.

#include "builtin/elements.h"

namespace irpad {

/// The ways in which two numbers can compare. A comparison is the set of those that make it true.
namespace ordering {
inline constexpr unsigned kEqual = 1, kGreater = 2, kLess = 4, kUnordered = 8;
}

/// What an op says about its arithmetic, by its name, its types or its attributes.
struct Arithmetic {
  /// How the bits of an integer are read.
  bool isSigned = true;
  /// For a comparison: see `ordering`.
  unsigned holdsIf = 0;
  /// False if a conversion is to round in another way than to the nearest even number.
  bool roundsToNearest = true;

  // Promises. An op that breaks one has no defined result.

  bool neverWrapsSigned = false;
  bool neverWrapsUnsigned = false;
  bool leavesNoRemainder = false;
  bool meetsNoNan = false;
  bool meetsNoInfinity = false;
};

/// One element of each operand, and where the elements of the results go. Numbers are in the bytes of a `Tensor`.
struct Lane {
  Arithmetic arithmetic;
  /// Of the first operand and of the first result.
  ElementLayout input;
  ElementLayout output;
  std::span<const std::string_view> operands = {};
  std::string results[2] = {};
  /// See `Computation::obstacle`.
  std::string_view obstacle = {};

  WideInt asInteger(size_t index, bool isSigned) const {
    return WideInt::fromBytes(operands[index], input.width, isSigned);
  }
  WideInt asInteger(size_t index) const { return asInteger(index, arithmetic.isSigned); }
  Float asFloat(size_t index) const { return Float::fromBytes(*input.format, operands[index]); }

  /// Keeps the bits that fit.
  void give(const WideInt& value, size_t result = 0) { value.appendBytes(results[result], output.width); }
  void giveTruth(bool truth, size_t result = 0) { results[result] += static_cast<char>(truth); }
  void refuse(std::string_view reason) { obstacle = reason; }
};

using LaneKernel = void(Lane& lane);

/// These work on unbounded integers, and wrap only the answer. So overflow is a question that can be asked.
namespace integers {
LaneKernel add, subtract, multiply, divide, divideUp, divideDown, remainder, maximum, minimum, compare;
LaneKernel bitwiseAnd, bitwiseOr, bitwiseXor, shiftLeft, shiftRight;
/// With two results: the sum and the carry, and the low and the high half.
LaneKernel addWithCarry, multiplyInFull;
/// To another width.
LaneKernel resize;
}  // namespace integers

/// These work out the exact answer and round it once, as IEEE 754 defines it. The host's floats play no part, so every
/// format gets the same care.
namespace floats {
LaneKernel negate, add, subtract, multiply, divide, remainder, compare;
/// The first two give NaN if either operand is NaN, and the others pass over it.
LaneKernel maximum, minimum, maximumNumber, minimumNumber;
/// To another format.
LaneKernel convert;
LaneKernel fromInteger, toInteger;
}  // namespace floats

/// The same bits as another type.
inline void reinterpret(Lane& lane) { lane.results[0] += lane.operands[0]; }

}  // namespace irpad
