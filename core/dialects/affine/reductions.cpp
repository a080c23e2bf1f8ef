#include "dialects/affine/reductions.h"

#include <algorithm>
#include <limits>

#include "builtin/numbers.h"
#include "dialects/memref/atomic_kinds.h"
#include "support/limits.h"

namespace irpad::affine {
namespace {

using Takes = Reduction::Takes;
using Start = Reduction::Start;

// In the order of `memref::kAtomicKinds`. MLIR refuses three of those here.
constexpr Reduction kReductionTable[] = {
    {Takes::Floats, &floats::add},
    {Takes::Integers, &integers::add},
    {Takes::Integers, &integers::bitwiseAnd, Start::AllOnes},
    {Takes::Anything},
    {Takes::Floats, &floats::maximum, Start::Lowest},
    {Takes::Nothing},
    {Takes::Signed, &integers::maximum, Start::Lowest},
    {Takes::Unsigned, &integers::maximum},
    {Takes::Floats, &floats::minimum, Start::Highest},
    {Takes::Nothing},
    {Takes::Signed, &integers::minimum, Start::Highest},
    {Takes::Unsigned, &integers::minimum, Start::AllOnes},
    {Takes::Floats, &floats::multiply, Start::One},
    {Takes::Integers, &integers::multiply, Start::One},
    {Takes::Integers, &integers::bitwiseOr},
    {Takes::Nothing},
};

int64_t kindOf(const Operation& op, size_t result) {
  return op.attribute<ArrayAttr>(kReductions).elements()[result].cast<IntegerAttr>().toInt64();
}

}  // namespace

bool Reduction::accepts(Type type) const {
  if (takes == Takes::Anything || takes == Takes::Nothing) return takes == Takes::Anything;
  if (takes == Takes::Floats) return type.isa<FloatType>();
  const auto integer = type.dyn_cast<IntegerType>();
  return integer && (takes == Takes::Integers || (takes == Takes::Signed ? integer.isSigned() : integer.isUnsigned()));
}

Attribute Reduction::identity(Type type) const {
  Context& context = type.context();
  if (const auto real = type.dyn_cast<FloatType>()) {
    const FloatFormat& format = real.format();
    // A format with no infinity ends at its largest number.
    const double far = format.specials == FloatFormat::Specials::Ieee ? std::numeric_limits<double>::infinity()
                                                                      : Float::largest(format).toDouble();
    const double value = start == Start::Zero ? 0 : start == Start::One ? 1 : start == Start::Lowest ? -far : far;
    return FloatAttr::get(context, type, Float::fromDouble(format, value));
  }
  const unsigned width = scalarWidth(type);
  bool isExact = true;
  const WideInt half = WideInt(1).scaled(static_cast<int>(std::min(width, kMaxIntegerBits)) - 1, 0, isExact);
  const WideInt values[] = {0, 1, -1, -half, half - 1};
  return IntegerAttr::get(context, type, values[static_cast<size_t>(start)].wrapped(width, readsAsSigned(type)));
}

const Reduction& reductionOf(const Operation& op, size_t result) { return kReductionTable[kindOf(op, result)]; }
std::string_view reductionNameOf(const Operation& op, size_t result) {
  return memref::kAtomicKeywords[kindOf(op, result)];
}

}  // namespace irpad::affine
