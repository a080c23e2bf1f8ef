#pragma once

// Parts of definitions that the tensor, memref and bufferization dialects share.

#include <algorithm>

#include "dialects/shaped/checks.h"
#include "formats/mlir/index_list_syntax.h"
#include "formats/mlir/short_forms.h"

namespace irpad::shaped {

template <size_t Size>
struct ResultName {
  constexpr ResultName(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
  char text[Size] = {};
};

/// `.nameResults = named<"alloc">`
template <ResultName Name>
void named(const Operation& op, SetValueName setName) {
  setName(op.result(0), Name.text);
}

constexpr ValueDefinition accessed(Access access, std::string_view name, const Constraint* constraint,
                                   Arity arity = Arity::One) {
  return {.name = name, .constraint = constraint, .arity = arity, .access = access};
}
constexpr ValueDefinition indices(std::string_view name = "indices") {
  return {name, &constraints::kIndex, Arity::Variadic};
}
/// One element of the operand or result `whole`.
constexpr ValueDefinition elementOf(std::string_view whole, std::string_view name, Access access = Access::None) {
  return {.name = name, .typeFrom = whole, .transform = elementTypeOrSelf, .access = access};
}

inline constexpr AttributeDefinition kSegmentSizes{OpDefinition::kOperandSegmentSizes,
                                                   &constraints::kDenseI32ArrayAttr};
/// The operands that stand for the `?` in the type of a result.
inline constexpr std::string_view kDynamicSizes = "dynamicSizes";
inline constexpr auto kOptional = AttributeDefinition::Presence::Optional;
inline constexpr Constraint kRankedMemRef{"a ranked memref", constraints::is<MemRefType>, "ranked memrefs"};
inline constexpr Constraint kStaticShape{"with no '?' in its shape",
                                         [](ShapedType type) { return type.hasStaticShape(); }};
inline constexpr std::string_view kCastSyntax = "$source attr-dict `:` type($source) `to` type($dest)";

/// What each dialect adds to a definition that they share.
struct OwnParts {
  decltype(OpDefinition::nameResults) nameResults = nullptr;
  const Bufferization* bufferization = nullptr;
};
OpDefinition with(OpDefinition shared, OwnParts own);

// Ops that differ only in what they take: `container` is a tensor or a memref.

OpDefinition defineDim(std::string_view name, const Constraint& container);
OpDefinition defineRank(std::string_view name, const Constraint& container);

}  // namespace irpad::shaped
