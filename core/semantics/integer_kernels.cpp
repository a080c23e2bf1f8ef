#include <algorithm>

#include "semantics/lane.h"

namespace irpad::integers {
namespace {

enum class Toward : uint8_t { Zero, Down, Up };

WideInt timesPowerOfTwo(const WideInt& value, int64_t exponent) {
  bool isExact = true;
  return value.scaled(static_cast<int>(exponent), 0, isExact);
}

/// For the ops that wrap around unless they promise that they need not. The bits are the same by either reading.
void giveWrapped(Lane& lane, FunctionRef<WideInt(bool isSigned)> compute) {
  const auto wraps = [&](bool isSigned) { return !compute(isSigned).fits(lane.output.width, isSigned); };
  if ((lane.arithmetic.neverWrapsSigned && wraps(true)) || (lane.arithmetic.neverWrapsUnsigned && wraps(false))) {
    return lane.refuse("overflows although its flags promise that it does not");
  }
  lane.give(compute(lane.arithmetic.isSigned));
}

void giveQuotient(Lane& lane, const WideInt& divisor, Toward toward) {
  if (divisor.isZero()) return lane.refuse("divides by zero");
  const WideInt dividend = lane.asInteger(0);
  WideInt quotient = dividend / divisor;
  if (quotient * divisor != dividend) {
    if (lane.arithmetic.leavesNoRemainder) return lane.refuse("is marked 'exact', but leaves a remainder");
    const bool isNegative = dividend.isNegative() != divisor.isNegative();
    if (toward == (isNegative ? Toward::Down : Toward::Up)) quotient = quotient + (isNegative ? -1 : 1);
  }
  if (!quotient.fits(lane.output.width, lane.arithmetic.isSigned)) return lane.refuse("has a quotient that overflows");
  lane.give(quotient);
}

/// Two to the power of the second operand. Nothing, after a refusal, if that shifts every bit out.
std::optional<WideInt> shiftFactor(Lane& lane) {
  const WideInt amount = lane.asInteger(1, false);
  if (amount < lane.input.width) return timesPowerOfTwo(1, *amount.toInt64());
  lane.refuse("shifts by as many bits as there are, or more");
  return std::nullopt;
}

void combineBits(Lane& lane, int (*combine)(int, int)) {
  for (size_t i = 0; i < lane.operands[0].size(); ++i) {
    lane.results[0] += static_cast<char>(combine(lane.operands[0][i], lane.operands[1][i]));
  }
}

}  // namespace

void add(Lane& lane) {
  giveWrapped(lane, [&](bool isSigned) { return lane.asInteger(0, isSigned) + lane.asInteger(1, isSigned); });
}

void subtract(Lane& lane) {
  giveWrapped(lane, [&](bool isSigned) { return lane.asInteger(0, isSigned) - lane.asInteger(1, isSigned); });
}

void multiply(Lane& lane) {
  giveWrapped(lane, [&](bool isSigned) { return lane.asInteger(0, isSigned) * lane.asInteger(1, isSigned); });
}

void divide(Lane& lane) { giveQuotient(lane, lane.asInteger(1), Toward::Zero); }
void divideUp(Lane& lane) { giveQuotient(lane, lane.asInteger(1), Toward::Up); }
void divideDown(Lane& lane) { giveQuotient(lane, lane.asInteger(1), Toward::Down); }

void remainder(Lane& lane) {
  const WideInt divisor = lane.asInteger(1);
  divisor.isZero() ? lane.refuse("divides by zero") : lane.give(lane.asInteger(0) % divisor);
}

void maximum(Lane& lane) { lane.give(std::max(lane.asInteger(0), lane.asInteger(1))); }
void minimum(Lane& lane) { lane.give(std::min(lane.asInteger(0), lane.asInteger(1))); }

void compare(Lane& lane) {
  using namespace ordering;
  const auto order = lane.asInteger(0) <=> lane.asInteger(1);
  lane.giveTruth((lane.arithmetic.holdsIf & (std::is_eq(order) ? kEqual : std::is_lt(order) ? kLess : kGreater)) != 0);
}

void bitwiseAnd(Lane& lane) {
  combineBits(lane, [](int a, int b) { return a & b; });
}

void bitwiseOr(Lane& lane) {
  combineBits(lane, [](int a, int b) { return a | b; });
}

void bitwiseXor(Lane& lane) {
  combineBits(lane, [](int a, int b) { return a ^ b; });
}

void shiftLeft(Lane& lane) {
  if (const auto factor = shiftFactor(lane)) {
    giveWrapped(lane, [&](bool isSigned) { return lane.asInteger(0, isSigned) * *factor; });
  }
}

void shiftRight(Lane& lane) {
  if (const auto factor = shiftFactor(lane)) giveQuotient(lane, *factor, Toward::Down);
}

void addWithCarry(Lane& lane) {
  const WideInt sum = lane.asInteger(0, false) + lane.asInteger(1, false);
  lane.give(sum);
  lane.giveTruth(!sum.fits(lane.output.width, false), 1);
}

void multiplyInFull(Lane& lane) {
  const unsigned width = lane.output.width;
  const WideInt product = (lane.asInteger(0) * lane.asInteger(1)).wrapped(2 * width, false);
  lane.give(product);
  lane.give(timesPowerOfTwo(product, -int64_t{width}), 1);
}

void resize(Lane& lane) {
  giveWrapped(lane, [&](bool isSigned) { return lane.asInteger(0, isSigned); });
}

}  // namespace irpad::integers
