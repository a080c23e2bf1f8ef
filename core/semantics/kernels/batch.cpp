#include "semantics/kernels/batch.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace irpad::quick {
namespace {

/// The loop behind all others. `compute` takes one number of each operand.
template <typename In, typename Compute>
bool forEach(const void* first, const void* second, size_t count, void* __restrict result, Compute compute) {
  const In* x = static_cast<const In*>(first);
  const In* y = static_cast<const In*>(second);
  auto* z = static_cast<decltype(compute(*x, *y))*>(result);
#ifdef __clang__
#pragma clang loop interleave(disable) unroll(disable)
#endif
  for (size_t i = 0; i < count; ++i) z[i] = compute(x[i], y[i]);
  return true;
}

template <typename In, typename Test>
bool holdsOfAll(const void* numbers, size_t count, Test test) {
  unsigned failures = 0;
#ifdef __clang__
#pragma clang loop interleave(disable) unroll(disable)
#endif
  for (size_t i = 0; i < count; ++i) failures |= test(static_cast<const In*>(numbers)[i]) ? 0 : 1;
  return failures == 0;
}

template <typename Narrow, typename Wide, typename Compute>
bool on(const Batch& batch, Compute compute) {
  return batch.isWide ? forEach<Wide>(batch.operands[0], batch.operands[1], batch.count, batch.result, compute)
                      : forEach<Narrow>(batch.operands[0], batch.operands[1], batch.count, batch.result, compute);
}

bool onFloats(const Batch& batch, auto compute) { return on<float, double>(batch, compute); }
/// For the ops to which a sign makes no difference. Unsigned numbers wrap around.
bool onBits(const Batch& batch, auto compute) { return on<uint32_t, uint64_t>(batch, compute); }
bool onIntegers(const Batch& batch, auto compute) {
  return batch.arithmetic.isSigned ? on<int32_t, int64_t>(batch, compute) : onBits(batch, compute);
}

bool allBits(const Batch& batch, const void* numbers, auto test) {
  return batch.isWide ? holdsOfAll<uint64_t>(numbers, batch.count, test)
                      : holdsOfAll<uint32_t>(numbers, batch.count, test);
}

bool allFloats(const Batch& batch, const void* numbers, auto test) {
  return batch.isWide ? holdsOfAll<double>(numbers, batch.count, test) : holdsOfAll<float>(numbers, batch.count, test);
}

template <typename Number>
using BitsOf = std::conditional_t<sizeof(Number) == 8, uint64_t, uint32_t>;
template <typename Number>
using FloatOf = std::conditional_t<sizeof(Number) == 8, double, float>;

template <typename Number>
BitsOf<Number> bitsOf(Number x) {
  return std::bit_cast<BitsOf<Number>>(x);
}

/// Gives 1 if two numbers compare in one of the ways of `holdsIf`.
auto comparison(const Batch& batch) {
  return [holdsIf = batch.arithmetic.holdsIf](auto x, auto y) {
    using namespace ordering;
    using Bits = BitsOf<decltype(x)>;
    const Bits outcome = x < y ? Bits{kLess} : x > y ? Bits{kGreater} : x == y ? Bits{kEqual} : Bits{kUnordered};
    return Bits{(outcome & holdsIf) != 0};
  };
}

/// Only a divisor of 0 or -1 can make trouble.
bool hasSafeDivisors(const Batch& batch) {
  return allBits(batch, batch.operands[1], [](auto y) { return y + 1 > 1; });
}

bool hasShortShifts(const Batch& batch) {
  return allBits(batch, batch.operands[1], [width = batch.inputWidth](auto y) { return y < width; });
}

bool copyNumbers(const Batch& batch) {
  std::memcpy(batch.result, batch.operands[0], batch.count * batch.width() / 8);
  return true;
}

// Of the two formats of 16 bits, bf16 is the first half of an f32. An f16 has the fields of an f32 that is 2^112 times
// smaller, but for three bits of exponent and 13 of mantissa.

bool isHalfOfSingle(const FloatFormat& format) { return format.exponentBits == 8; }

float widenF16(uint32_t bits) {
  const uint32_t fields = (bits & 0x7fff) << 13;
  const uint32_t magnitude =
      fields >= 0x0f800000 ? fields | 0x7f800000 : bitsOf(std::bit_cast<float>(fields) * 0x1p112F);
  return std::bit_cast<float>(magnitude | (bits & 0x8000) << 16);
}

uint32_t withoutLowBits(uint32_t bits, unsigned count) {
  return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

uint16_t roundToF16(float x) {
  const float magnitude = std::min(std::fabs(x), 0x1p16F);
  // The last bit of 0.5 is worth as much as the smallest f16, so that sum does the rounding of a subnormal one.
  const uint32_t fields = magnitude < 0x1p-14F ? bitsOf(magnitude + 0.5F) - bitsOf(0.5F)
                                               : withoutLowBits(bitsOf(magnitude) - (112U << 23), 13);
  return static_cast<uint16_t>(fields | (bitsOf(x) >> 16 & 0x8000));
}

template <typename Stored, typename Compute>
void convertEach(const void* from, size_t count, void* to, Compute compute) {
  forEach<Stored>(from, from, count, to, [&](Stored x, Stored) { return compute(x); });
}

template <typename Bits>
void loadIntegers(const ElementLayout& layout, bool isSigned, const char* from, size_t count, void* to) {
  // Flipping the sign bit and taking its worth away fills the bits above it.
  const auto extend = [sign = isSigned ? Bits{1} << (layout.width - 1) : 0](Bits x) { return (x ^ sign) - sign; };
  if (layout.width <= 8) return convertEach<uint8_t>(from, count, to, extend);
  if (layout.width <= 16) return convertEach<uint16_t>(from, count, to, extend);
  layout.width <= 32 ? convertEach<uint32_t>(from, count, to, extend) : convertEach<Bits>(from, count, to, extend);
}

template <typename Bits>
void storeIntegers(const Batch& batch, unsigned width, char* to) {
  const auto keep = [&]<typename Stored>(Stored) {
    const Bits mask = ~Bits{0} >> (batch.width() - width);
    convertEach<Bits>(batch.result, batch.count, to, [mask](Bits x) { return static_cast<Stored>(x & mask); });
  };
  width <= 8 ? keep(uint8_t{}) : width <= 16 ? keep(uint16_t{}) : width <= 32 ? keep(uint32_t{}) : keep(Bits{});
}

}  // namespace

bool canHold(const ElementLayout& layout) {
  if (layout.isComplex || layout.width > 64) return false;
  return layout.format ? layout.width % 16 == 0 : std::has_single_bit(layout.numberBytes());
}

void load(const Batch& batch, const ElementLayout& layout, const char* from, size_t count, void* to) {
  if (layout.width == batch.width()) {
    std::memcpy(to, from, count * layout.numberBytes());
  } else if (!layout.format) {
    (batch.isWide ? loadIntegers<uint64_t> : loadIntegers<uint32_t>)(layout, batch.arithmetic.isSigned, from, count,
                                                                     to);
  } else if (layout.width == 32) {
    convertEach<float>(from, count, to, [](float x) { return double{x}; });
  } else {
    float singles[Batch::kMostElements];
    void* widened = batch.isWide ? singles : to;
    isHalfOfSingle(*layout.format)
        ? convertEach<uint16_t>(from, count, widened, [](uint32_t x) { return x << 16; })
        : convertEach<uint16_t>(from, count, widened, [](uint32_t x) { return widenF16(x); });
    if (batch.isWide) std::copy_n(singles, count, static_cast<double*>(to));
  }
}

void store(const Batch& batch, const ElementLayout& layout, char* to) {
  if (layout.width == batch.width()) {
    std::memcpy(to, batch.result, batch.count * layout.numberBytes());
  } else if (!layout.format) {
    (batch.isWide ? storeIntegers<uint64_t> : storeIntegers<uint32_t>)(batch, layout.width, to);
  } else if (layout.width == 32) {
    convertEach<double>(batch.result, batch.count, to, [](double x) { return static_cast<float>(x); });
  } else if (batch.isWide) {
    // By way of f32, it would be rounded twice.
    convertEach<double>(batch.result, batch.count, to,
                        [&](double x) { return static_cast<uint16_t>(Float::fromDouble(*layout.format, x).bits()); });
  } else if (isHalfOfSingle(*layout.format)) {
    convertEach<uint32_t>(batch.result, batch.count, to,
                          [](uint32_t x) { return static_cast<uint16_t>(withoutLowBits(x, 16)); });
  } else {
    convertEach<float>(batch.result, batch.count, to, [](float x) { return roundToF16(x); });
  }
}

bool hasNan(const Batch& batch, const void* numbers) {
  return !allFloats(batch, numbers, [](auto x) { return x == x; });  // NOLINT(misc-redundant-expression)
}

bool areFinite(const Batch& batch, const void* numbers) {
  return allFloats(batch, numbers, [](auto x) { return std::isfinite(x); });
}

// clang-format off

namespace integers {

bool add(const Batch& batch) { return onBits(batch, [](auto x, auto y) { return x + y; }); }
bool subtract(const Batch& batch) { return onBits(batch, [](auto x, auto y) { return x - y; }); }
bool multiply(const Batch& batch) { return onBits(batch, [](auto x, auto y) { return x * y; }); }
bool negate(const Batch& batch) { return onBits(batch, [](auto x, auto) { return 0 - x; }); }
bool bitwiseAnd(const Batch& batch) { return onBits(batch, [](auto x, auto y) { return x & y; }); }
bool bitwiseOr(const Batch& batch) { return onBits(batch, [](auto x, auto y) { return x | y; }); }
bool bitwiseXor(const Batch& batch) { return onBits(batch, [](auto x, auto y) { return x ^ y; }); }
bool bitwiseNot(const Batch& batch) { return onBits(batch, [](auto x, auto) { return ~x; }); }
bool maximum(const Batch& batch) { return onIntegers(batch, [](auto x, auto y) { return x < y ? y : x; }); }
bool minimum(const Batch& batch) { return onIntegers(batch, [](auto x, auto y) { return y < x ? y : x; }); }
bool compare(const Batch& batch) { return onIntegers(batch, comparison(batch)); }
bool resize(const Batch& batch) { return copyNumbers(batch); }

bool divide(const Batch& batch) {
  return hasSafeDivisors(batch) && onIntegers(batch, [](auto x, auto y) { return x / y; });
}
bool remainder(const Batch& batch) {
  return hasSafeDivisors(batch) && onIntegers(batch, [](auto x, auto y) { return x % y; });
}
bool shiftLeft(const Batch& batch) {
  return hasShortShifts(batch) && onBits(batch, [](auto x, auto y) { return x << y; });
}
bool shiftRight(const Batch& batch) {
  return hasShortShifts(batch) && onIntegers(batch, [](auto x, auto y) { return x >> y; });
}

}  // namespace integers

// An f32 has more than twice the precision of the formats of 16 bits, so to round there first changes no sum, product
// or quotient of theirs.
namespace floats {

bool add(const Batch& batch) { return onFloats(batch, [](auto x, auto y) { return x + y; }); }
bool subtract(const Batch& batch) { return onFloats(batch, [](auto x, auto y) { return x - y; }); }
bool multiply(const Batch& batch) { return onFloats(batch, [](auto x, auto y) { return x * y; }); }
bool divide(const Batch& batch) { return onFloats(batch, [](auto x, auto y) { return x / y; }); }
bool remainder(const Batch& batch) { return onFloats(batch, [](auto x, auto y) { return std::fmod(x, y); }); }
bool negate(const Batch& batch) { return onFloats(batch, [](auto x, auto) { return -x; }); }
bool absolute(const Batch& batch) { return onFloats(batch, [](auto x, auto) { return std::fabs(x); }); }
bool compare(const Batch& batch) { return onFloats(batch, comparison(batch)); }
bool convert(const Batch& batch) { return copyNumbers(batch); }

// clang-format on

// Of two zeros, the greater has no sign.
bool maximum(const Batch& batch) {
  return onFloats(batch, []<typename Real>(Real x, Real y) {
    return x > y ? x : y > x ? y : x == y ? std::bit_cast<Real>(bitsOf(x) & bitsOf(y)) : x + y;
  });
}

bool minimum(const Batch& batch) {
  return onFloats(batch, []<typename Real>(Real x, Real y) {
    return x < y ? x : y < x ? y : x == y ? std::bit_cast<Real>(bitsOf(x) | bitsOf(y)) : x + y;
  });
}

bool multiplyAndAdd(const Batch& batch) {
  const auto run = [&]<typename Real>(Real* result) {
    const auto at = [&](size_t operand, size_t i) { return static_cast<const Real*>(batch.operands[operand])[i]; };
    for (size_t i = 0; i < batch.count; ++i) result[i] = std::fma(at(0, i), at(1, i), at(2, i));
    return true;
  };
  if (batch.outputWidth != batch.width()) return false;
  return batch.isWide ? run(static_cast<double*>(batch.result)) : run(static_cast<float*>(batch.result));
}

/// As integers, the bits of negative floats are in the wrong order until all but their sign are flipped.
bool compareInTotalOrder(const Batch& batch) {
  return on<int32_t, int64_t>(batch, [compare = comparison(batch)]<typename Bits>(Bits x, Bits y) {
    constexpr Bits kAllButSign = std::numeric_limits<Bits>::max();
    return compare(x < 0 ? x ^ kAllButSign : x, y < 0 ? y ^ kAllButSign : y);
  });
}

/// On the way to a narrower format, a large integer would be rounded twice.
bool fromInteger(const Batch& batch) {
  onIntegers(batch, [](auto x, auto) { return static_cast<FloatOf<decltype(x)>>(x); });
  return batch.outputWidth == batch.width() || allFloats(batch, batch.result, []<typename Real>(Real x) {
           return std::fabs(x) < static_cast<Real>(uint64_t{1} << std::numeric_limits<Real>::digits);
         });
}

bool toInteger(const Batch& batch) {
  const bool isSigned = batch.arithmetic.isSigned;
  const auto limit =
      static_cast<double>(uint64_t{1} << std::min(batch.outputWidth - (isSigned ? 1 : 0), batch.width() - 1));
  const double least = isSigned ? -limit : 0;
  return allFloats(batch, batch.operands[0], [=](double x) { return least <= x && x < limit; }) &&
         onFloats(batch, [](auto x, auto) { return static_cast<std::make_signed_t<BitsOf<decltype(x)>>>(x); });
}

bool applyInDoubles(const Batch& batch) {
  const auto* x = static_cast<const double*>(batch.operands[0]);
  std::transform(x, x + batch.count, static_cast<const double*>(batch.operands[1]), static_cast<double*>(batch.result),
                 batch.function);
  return true;
}

}  // namespace floats
}  // namespace irpad::quick
