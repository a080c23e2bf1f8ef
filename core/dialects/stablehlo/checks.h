#pragma once

// What StableHLO demands of elements and of bodies. Shapes are the business of the dimension rules.
//
// A `need…` function is false after it has reported a fault. The others are for `OpDefinition::checks`.

#include "dialects/stablehlo/constraints.h"
#include "ops/verifier.h"

namespace irpad::stablehlo {

/// An operand, a result or a block's argument, as a message speaks of it.
struct Typed {
  Typed(const OpOperand& operand) : type(operand.type()), use(&operand) {}
  Typed(const Value& defined) : type(defined.type()), value(&defined) {}
  Typed(const Value* defined) : Typed(*defined) {}

  Type element() const { return elementTypeOrSelf(type); }
  SourceRange range() const { return use ? rangeOf(*use) : rangeOf(*value); }
  std::string name(const OpVerifier& verifier) const;

  Type type;
  const OpOperand* use = nullptr;
  const Value* value = nullptr;
};

/// Quantized elements go together if they differ only in their scales and zero points.
bool areCompatibleElements(Type a, Type b);
/// True if the two could be one type at run time.
bool areCompatible(Type a, Type b);
/// The type of a complex number's parts, else the element itself.
Type realPartOf(Type type);

bool needSameElements(OpVerifier& verifier, const Operation& op, Typed model, Typed other);
/// `why` completes "needs … to hold 'f32', ".
bool needElements(OpVerifier& verifier, const Operation& op, Typed subject, Type wanted, std::string_view why);
bool needCompatible(OpVerifier& verifier, const Operation& op, Typed model, Typed other);
bool needCount(OpVerifier& verifier, const Operation& op, std::string_view noun, size_t count, size_t wanted,
               std::string_view why);

/// `size` is what the op makes of that dimension of `subject`.
bool needWithinBound(OpVerifier& verifier, const Operation& op, Typed subject, size_t dimension, int64_t size,
                     int64_t bound);

/// All operands and results have compatible elements.
void sameElements(OpVerifier& verifier, const Operation& op);
/// The same, and no static size is past another's bound.
void sameElementsAndBounds(OpVerifier& verifier, const Operation& op);
void operandsHaveSameElements(OpVerifier& verifier, const Operation& op);
/// The first `Operands` operands and the first result have compatible elements.
template <size_t Operands = 1>
void keepsElements(OpVerifier& verifier, const Operation& op) {
  for (size_t i = 1; i < Operands; ++i) {
    if (!needSameElements(verifier, op, op.operands()[0], op.operands()[i])) return;
  }
  needSameElements(verifier, op, op.operands()[0], op.result(0));
}
/// There is a result for each operand, with its elements.
void eachKeepsElements(OpVerifier& verifier, const Operation& op);
/// The result holds complex numbers whose parts are like the operands' elements.
void givesComplex(OpVerifier& verifier, const Operation& op);
/// All but the first operand have the result's elements.
void checkChoices(OpVerifier& verifier, const Operation& op);
void hasOperands(OpVerifier& verifier, const Operation& op);

// Bodies. The op is well formed, so each region has one block, which ends in a return.

inline std::span<BlockArgument* const> argumentsOf(const Region& body) { return body.front()->arguments(); }
inline std::span<OpOperand> returnedBy(const Region& body) { return body.front()->back()->operands(); }
/// False if a type in it could not be read, so that a check would only repeat that fault.
bool isWhole(const Region& body);

/// The body takes `count` arguments, and returns `returned` values.
bool needArity(OpVerifier& verifier, const Operation& op, size_t region, size_t count, size_t returned);
/// A tensor of rank 0 that holds such elements.
bool needScalar(OpVerifier& verifier, const Operation& op, Typed subject, Type element);
/// Whether a reducer's starts are given to it as they are, or an element at a time.
enum class Starts : uint8_t { Values, Elements };
/// The body combines two values for each of the `inputs` into one, whose elements may be wider than the input's. The
/// `starts` are what it begins with, if it has any. It works on scalars, or on a choice of the dimensions in `room`.
bool needReducer(OpVerifier& verifier, const Operation& op, size_t region, std::span<OpOperand> inputs,
                 std::span<OpOperand> starts = {}, Starts use = Starts::Elements, Shape room = {});
/// There is a result for each value that the body returns, with its elements.
bool needResultsLike(OpVerifier& verifier, const Operation& op, size_t region);

// Quantized tensors

/// A tensor that has scales along an axis has one for each index of it.
bool needScalesToFit(OpVerifier& verifier, const Operation& op);
/// An op that only moves elements keeps their scales.
void keepsScales(OpVerifier& verifier, const Operation& op);
void checkQuantizedSum(OpVerifier& verifier, const Operation& op);
/// Of a dot or a convolution. False also if none of its tensors is quantized.
bool needQuantizedProduct(OpVerifier& verifier, const Operation& op);
/// If it has a scale for each index along an axis, that is `wanted`.
bool needQuantizedAxis(OpVerifier& verifier, const Operation& op, Typed subject, int64_t wanted, std::string_view why);
/// Nothing unless it has such an axis.
std::optional<int64_t> quantizedAxisOf(Type type);
/// The type of the real numbers that quantized elements stand for, else the element itself.
Type expressedElementOf(Type type);

}  // namespace irpad::stablehlo
