#include <algorithm>
#include <limits>

#include "semantics/lane.h"

namespace irpad::floats {
namespace {

using Specials = FloatFormat::Specials;

/// More than any format's precision, and few enough for `Float::Bits`.
constexpr int kWorkingBits = 120;

/// The number `significand` * 2^`exponent`.
struct Exact {
  WideInt significand;
  int exponent = 0;

  /// `value` must be finite.
  static Exact of(Float value) {
    const auto [bits, exponent] = value.magnitude();
    const uint64_t words[] = {static_cast<uint64_t>(bits), static_cast<uint64_t>(bits >> 64)};
    return {WideInt::fromWords(value.isNegative(), words), exponent};
  }

  /// How many times 2^`unit` it holds, cut toward zero.
  WideInt inUnitsOf(int unit, bool& isExact) const { return significand.scaled(exponent - unit, 0, isExact); }
  WideInt inUnitsOf(int unit) const {
    bool isExact = true;
    return inUnitsOf(unit, isExact);
  }
};

/// Two numbers as integers in one unit.
struct Aligned {
  Aligned(const Exact& first, const Exact& second)
      : unit(std::min(first.exponent, second.exponent)), a(first.inUnitsOf(unit)), b(second.inUnitsOf(unit)) {}

  int unit;
  WideInt a;
  WideInt b;
};

bool isSpecial(Float value) { return !value.isFinite(); }

void giveFloat(Lane& lane, Float value) {
  const auto breaksPromise = [&](Float number) {
    return (lane.arithmetic.meetsNoNan && number.isNan()) || (lane.arithmetic.meetsNoInfinity && number.isInfinite());
  };
  const bool takesFloats = lane.input.format != nullptr;
  if (breaksPromise(value) ||
      (takesFloats && (breaksPromise(lane.asFloat(0)) || breaksPromise(lane.asFloat(lane.operands.size() - 1))))) {
    return lane.refuse("meets a NaN or an infinity although its flags promise that it does not");
  }
  value.appendBytes(lane.results[0]);
}

void refuseUnrepresentable(Lane& lane) { lane.refuse("has a result that its format has no way to write"); }

/// An infinity or a NaN. As in an overflow, a format with no infinity gives a NaN for it.
void giveSpecial(Lane& lane, double value) {
  if (lane.output.format->specials == Specials::None) return refuseUnrepresentable(lane);
  giveFloat(lane, Float::fromDouble(*lane.output.format, value));
}

void giveNan(Lane& lane) { giveSpecial(lane, std::numeric_limits<double>::quiet_NaN()); }
void giveInfinity(Lane& lane, bool negative) {
  giveSpecial(lane, (negative ? -1 : 1) * std::numeric_limits<double>::infinity());
}

/// `negativeZero` gives the sign of an exact zero. Unless `isExact`, the true magnitude is a little larger.
void giveRounded(Lane& lane, const Exact& value, bool negativeZero, bool isExact = true) {
  const FloatFormat& format = *lane.output.format;
  const bool negative = value.significand.isZero() ? negativeZero : value.significand.isNegative();
  if (value.significand.isZero() ? !format.hasZero : negative && !format.hasSign) return refuseUnrepresentable(lane);
  const int unit = value.exponent + static_cast<int>(value.significand.magnitudeBits()) - kWorkingBits;
  const WideInt leading = value.inUnitsOf(unit, isExact);
  Float::Bits bits = 0;
  for (size_t word = leading.magnitude().size(); word-- > 0;) bits = bits << 64 | leading.magnitude()[word];
  giveFloat(lane, Float::rounded(format, negative, {bits, unit}, isExact));
}

/// If an operand is a NaN, gives the first that is, made quiet.
bool passesNanOn(Lane& lane) {
  const Float nan = lane.asFloat(lane.asFloat(0).isNan() ? 0 : 1);
  if (!nan.isNan()) return false;
  const FloatFormat& format = nan.format();
  const Float::Bits quiet = format.specials == Specials::Ieee ? Float::Bits{1} << (format.precision() - 2) : 0;
  giveFloat(lane, Float(format, nan.bits() | quiet));
  return true;
}

void addOrSubtract(Lane& lane, bool subtracts) {
  if (passesNanOn(lane)) return;
  const Float a = lane.asFloat(0);
  const Float b = lane.asFloat(1);
  const bool addsNegative = b.isNegative() != subtracts;
  if (a.isInfinite() && b.isInfinite() && a.isNegative() != addsNegative) return giveNan(lane);
  if (isSpecial(a) || isSpecial(b)) return giveInfinity(lane, isSpecial(a) ? a.isNegative() : addsNegative);
  const Aligned terms(Exact::of(a), Exact::of(b));
  giveRounded(lane, {subtracts ? terms.a - terms.b : terms.a + terms.b, terms.unit}, a.isNegative() && addsNegative);
}

Float::Bits signMask(const FloatFormat& format) { return format.hasSign ? Float::Bits{1} << (format.width - 1) : 0; }

/// Neither is a NaN. Here -0 is below +0.
bool isBelow(Float a, Float b) {
  if (a.isNegative() != b.isNegative()) return a.isNegative();
  return a.isNegative() ? a.bits() > b.bits() : a.bits() < b.bits();
}

enum class OnNan : uint8_t { Give, Skip };

void pickExtreme(Lane& lane, bool wantsGreater, OnNan onNan) {
  const Float a = lane.asFloat(0);
  const Float b = lane.asFloat(1);
  if (onNan == OnNan::Skip && a.isNan() != b.isNan()) return giveFloat(lane, a.isNan() ? b : a);
  if (!passesNanOn(lane)) giveFloat(lane, isBelow(a, b) == wantsGreater ? b : a);
}

}  // namespace

void negate(Lane& lane) {
  const Float a = lane.asFloat(0);
  const FloatFormat& format = a.format();
  if (!format.hasSign) return refuseUnrepresentable(lane);
  const bool hasNoTwin = format.specials == Specials::NanIsNegativeZero && (a.isZero() || a.isNan());
  giveFloat(lane, hasNoTwin ? a : Float(format, a.bits() ^ signMask(format)));
}

void add(Lane& lane) { addOrSubtract(lane, false); }
void subtract(Lane& lane) { addOrSubtract(lane, true); }

void multiply(Lane& lane) {
  if (passesNanOn(lane)) return;
  const Float a = lane.asFloat(0);
  const Float b = lane.asFloat(1);
  const bool negative = a.isNegative() != b.isNegative();
  if (isSpecial(a) || isSpecial(b)) return a.isZero() || b.isZero() ? giveNan(lane) : giveInfinity(lane, negative);
  const Exact x = Exact::of(a);
  const Exact y = Exact::of(b);
  giveRounded(lane, {x.significand * y.significand, x.exponent + y.exponent}, negative);
}

void divide(Lane& lane) {
  if (passesNanOn(lane)) return;
  const Float a = lane.asFloat(0);
  const Float b = lane.asFloat(1);
  const bool negative = a.isNegative() != b.isNegative();
  if ((a.isZero() && b.isZero()) || (isSpecial(a) && isSpecial(b))) return giveNan(lane);
  if (isSpecial(a) || b.isZero()) return giveInfinity(lane, negative);
  if (isSpecial(b)) return giveRounded(lane, {}, negative);
  const Exact divisor = Exact::of(b);
  const int unit = Exact::of(a).exponent - 2 * kWorkingBits;
  const WideInt dividend = Exact::of(a).inUnitsOf(unit);
  const WideInt quotient = dividend / divisor.significand;
  giveRounded(lane, {quotient, unit - divisor.exponent}, negative, quotient * divisor.significand == dividend);
}

void remainder(Lane& lane) {
  if (passesNanOn(lane)) return;
  const Float a = lane.asFloat(0);
  const Float b = lane.asFloat(1);
  if (isSpecial(a) || b.isZero()) return giveNan(lane);
  if (isSpecial(b)) return giveFloat(lane, a);
  const Aligned terms(Exact::of(a), Exact::of(b));
  giveRounded(lane, {terms.a % terms.b, terms.unit}, a.isNegative());
}

void compare(Lane& lane) {
  using namespace ordering;
  const Float a = lane.asFloat(0);
  const Float b = lane.asFloat(1);
  unsigned outcome = isBelow(a, b) ? kLess : kGreater;
  if (a.bits() == b.bits() || (a.isZero() && b.isZero())) outcome = kEqual;
  if (a.isNan() || b.isNan()) outcome = kUnordered;
  lane.giveTruth((lane.arithmetic.holdsIf & outcome) != 0);
}

void maximum(Lane& lane) { pickExtreme(lane, true, OnNan::Give); }
void minimum(Lane& lane) { pickExtreme(lane, false, OnNan::Give); }
void maximumNumber(Lane& lane) { pickExtreme(lane, true, OnNan::Skip); }
void minimumNumber(Lane& lane) { pickExtreme(lane, false, OnNan::Skip); }

void convert(Lane& lane) {
  const Float a = lane.asFloat(0);
  if (const FloatFormat& format = *lane.output.format; a.isNan() && format.specials == Specials::Ieee) {
    // A NaN keeps as many of the leading bits of its payload as there is room for.
    const unsigned written = a.format().precision() - 1;
    const Float::Bits payload = written == 0 ? 0 : a.bits() << (128 - written) >> (129 - format.precision());
    return giveFloat(lane, Float(format, a.convertedTo(format).bits() | payload));
  }
  if (isSpecial(a)) return giveSpecial(lane, a.toDouble());
  if (!lane.arithmetic.roundsToNearest &&
      a.convertedTo(*lane.output.format).convertedTo(a.format()).bits() != a.bits()) {
    return lane.refuse("would have to round in another way than to the nearest even number");
  }
  giveRounded(lane, Exact::of(a), a.isNegative());
}

void fromInteger(Lane& lane) { giveRounded(lane, {lane.asInteger(0)}, false); }

void toInteger(Lane& lane) {
  const Float a = lane.asFloat(0);
  const WideInt whole = isSpecial(a) ? WideInt() : Exact::of(a).inUnitsOf(0);
  if (isSpecial(a) || !whole.fits(lane.output.width, lane.arithmetic.isSigned))
    return lane.refuse("has a result that its type cannot hold");
  lane.give(whole);
}

}  // namespace irpad::floats
