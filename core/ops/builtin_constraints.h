#pragma once

// Constraints on the builtin types and attributes, and the ways to build more from them.

#include "ops/op_definition.h"

namespace irpad::constraints {

extern const Constraint kI1, kI32, kI64, kIndex, kInteger, kSignlessInteger, kF32, kFloat, kComplex;
extern const Constraint kTensor, kRankedTensor, kVector, kMemRef;

extern const Constraint kUnitAttr, kBoolAttr, kIntegerAttr, kI32Attr, kI64Attr, kFloatAttr, kF32Attr, kStringAttr,
    kTypeAttr, kArrayAttr, kDictionaryAttr, kElementsAttr, kDenseElementsAttr, kSymbolRefAttr, kFlatSymbolRefAttr,
    kFunctionTypeAttr, kDictionaryArrayAttr, kDenseI32ArrayAttr, kDenseI64ArrayAttr;

/// The elements of an array, or the element type of a shaped type or of an attribute that has one.
Handle elementOf(Handle subject, size_t index);
/// The type of an attribute.
Handle typeOfAttribute(Handle subject, size_t index);
bool hasRankInBounds(const Constraint& self, Handle subject);
bool hasLengthInBounds(const Constraint& self, Handle subject);
bool hasValueInBounds(const Constraint& self, Handle subject);

// These make a constraint at run time as well. `element` is a list of one, which must outlive it.

constexpr Constraint holding(const Constraint& container, std::span<const Constraint* const> element) {
  return {.form = Constraint::Form::Elements, .parts = element, .whole = &container, .inner = elementOf};
}
constexpr Constraint rankBetween(int64_t least, int64_t most = INT64_MAX) {
  return {.words = "of rank", .test = hasRankInBounds, .form = Constraint::Form::Bounds, .least = least, .most = most};
}
/// Of an array, dense or not.
constexpr Constraint lengthBetween(int64_t least, int64_t most = INT64_MAX) {
  return {
      .words = "of length", .test = hasLengthInBounds, .form = Constraint::Form::Bounds, .least = least, .most = most};
}
/// Of an integer.
constexpr Constraint valueBetween(int64_t least, int64_t most = INT64_MAX) {
  return {.test = hasValueInBounds, .form = Constraint::Form::Bounds, .least = least, .most = most};
}

template <const Constraint& Container, const Constraint& Element>
inline constexpr Constraint containerOf = holding(Container, partsOf<Element>);
template <const Constraint& Element>
inline constexpr Constraint tensorOf = holding(kTensor, partsOf<Element>);
template <const Constraint& Element>
inline constexpr Constraint vectorOf = holding(kVector, partsOf<Element>);
template <const Constraint& Element>
inline constexpr Constraint memRefOf = holding(kMemRef, partsOf<Element>);
template <const Constraint& Element>
inline constexpr Constraint arrayOf = holding(kArrayAttr, partsOf<Element>);
/// "a float, or a tensor of them"
template <const Constraint& Element, const Constraint& Container>
inline constexpr Constraint aloneOrIn = anyOf<Element, containerOf<Container, Element>>;

template <const Constraint& Value, const Constraint& ItsType>
inline constexpr Constraint ofType{
    .form = Constraint::Form::Typed, .parts = partsOf<ItsType>, .whole = &Value, .inner = typeOfAttribute};

// These follow another in an `allOf`.

template <int64_t Least, int64_t Most = Least>
inline constexpr Constraint ofRank = rankBetween(Least, Most);
template <int64_t Least, int64_t Most = Least>
inline constexpr Constraint ofLength = lengthBetween(Least, Most);
template <int64_t Least>
inline constexpr Constraint atLeast = valueBetween(Least);

}  // namespace irpad::constraints
