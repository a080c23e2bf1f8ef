#include "dialects/stablehlo/constraints.h"

#include <algorithm>
#include <bit>

#include "builtin/attributes.h"
#include "dialects/quant/quant_types.h"
#include "ir/dense_array.h"

namespace irpad::stablehlo {
namespace {

using namespace constraints;

bool isXlaWidth(unsigned width, unsigned most) { return width >= 2 && width <= most && std::has_single_bit(width); }

/// Each distinct type is looked at once, however often aliases repeat it.
bool isTupleOf(Handle subject, const Constraint& leaf) {
  if (!subject.isa<TupleType>()) return false;
  bool fits = true;
  subject.walk([&](Handle part) {
    if (!part.isa<TupleType>()) return;
    for (const Type item : part.cast<TupleType>().types()) fits = fits && (item.isa<TupleType>() || leaf.accepts(item));
  });
  return fits;
}

/// Another dialect's encoding may hold bounds that we cannot see.
bool hasAtMostOneOpenSize(RankedTensorType type) {
  const auto open = std::ranges::count(type.shape(), kDynamic);
  if (open == 0 || type.encoding().isa<OpaqueAttr>()) return true;
  const std::vector<int64_t> bounds = boundsOf(type);
  return open == 1 && std::ssize(bounds) - std::ranges::count(bounds, kNoBound) == 1;
}

constexpr Constraint kBuffer = containerOf<kMemRef, elements<Plain>>;
constexpr Constraint kCustomCallLeaf = anyOf<tensorOf<elements<AnyElements>>, kBuffer, kToken>;
constexpr Constraint kCustomCallTuple{"a tuple of those", [](Type type) { return isTupleOf(type, kCustomCallLeaf); }};
constexpr Constraint kIndexElement = anyOf<elements<Integers>, kIndex>;

}  // namespace

unsigned classOfElements(Type type) {
  const Type element = elementTypeOrSelf(type);
  if (const auto real = element.dyn_cast<FloatType>()) {
    return real.width() <= 64 && real.format().name != "tf32" ? Floats : 0;
  }
  if (const auto integer = element.dyn_cast<IntegerType>()) {
    if (integer.isSignless() && integer.width() == 1) return Booleans;
    return integer.isSigned() || !isXlaWidth(integer.width(), 64) ? 0 : integer.isUnsigned() ? Unsigned : Signed;
  }
  if (const auto complex = element.dyn_cast<ComplexType>()) {
    const Type part = complex.elementType();
    return part.isa<FloatType>() && (scalarWidth(part) == 32 || scalarWidth(part) == 64) ? Complexes : 0;
  }
  const auto perAxis = element.dyn_cast<quant::UniformQuantizedPerAxisType>();
  if (!perAxis && !element.isa<quant::UniformQuantizedType>()) return 0;
  const quant::Encoding encoding = element.cast<quant::QuantizedType>().encoding();
  const auto isStored = [&](int64_t zero) { return encoding.storageMin <= zero && zero <= encoding.storageMax; };
  if (!isXlaWidth(encoding.storageWidth(), 32)) return 0;
  if (!perAxis) return isStored(element.cast<quant::UniformQuantizedType>().zeroPoint()) ? Quantized : 0;
  return std::ranges::all_of(perAxis.zeroPoints(), isStored) ? PerAxis : 0;
}

bool isInElementSet(const Constraint& self, Handle subject) {
  return subject.isa<Type>() && !subject.isa<ShapedType>() && (classOfElements(subject.cast<Type>()) & self.least) != 0;
}

constexpr Constraint kStaticTensor{"a statically shaped tensor",
                                   [](RankedTensorType type) { return type.hasStaticShape(); }};
constexpr Constraint kStaticOrBoundedTensor{"a tensor with no '?' but one that has a bound,",
                                            [](RankedTensorType type) { return hasAtMostOneOpenSize(type); }};
constexpr Constraint kToken{"a token", [](Type type) { return type.isIn(kTokenCategory); }};
constexpr Constraint kTensorOrToken = anyOf<tensor<AnyElements>, kToken>;
constexpr Constraint kTensorTokenOrBuffer = anyOf<tensor<AnyElements>, kToken, kBuffer>;
constexpr Constraint kTuple{"a tuple of tensors, tokens or buffers",
                            [](Type type) { return isTupleOf(type, kTensorTokenOrBuffer); }};
constexpr Constraint kAnyValue = anyOf<tensor<AnyElements>, kToken, kBuffer, kTuple>;
constexpr Constraint kAnyValueButBuffer = anyOf<tensor<AnyElements>, kToken, kTuple>;
constexpr Constraint kCustomCallValue = anyOf<kCustomCallLeaf, kCustomCallTuple>;
constexpr Constraint kIndexVector = allOf<containerOf<kRankedTensor, kIndexElement>, ofRank<1>>;
constexpr Constraint kStaticIndexVector = allOf<containerOf<kStaticTensor, kIndexElement>, ofRank<1>>;

constexpr Constraint kDimensionNumber{
    .parts = partsOf<kI64Attr, atLeast<0>>,
    .read = [](Parser& parser) { return kBareI64.read(parser); },
    .write = [](Printer& printer, Attribute value) { kBareI64.write(printer, value); },
};
constexpr Constraint kPositiveCount = allOf<kI64Attr, atLeast<1>>;
constexpr Constraint kI64Elements = containerOf<kDenseElementsAttr, kI64>;
constexpr Constraint kBoolList{"an array<i1: …>",
                               [](DenseArrayAttr array) { return isSignlessInteger(array.elementType(), 1); }};

}  // namespace irpad::stablehlo
