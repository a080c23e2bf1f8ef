#pragma once

// arith and math have many ops in a few forms, so each op is a row of a table.

#include "builtin/shaped_types.h"
#include "dialects/arith/arith_attributes.h"
#include "ops/builtin_constraints.h"

namespace irpad::arith {

/// All that ops which differ only in what they compute have in common. A list ends at its first null.
struct Form {
  std::string_view syntax;
  const ValueDefinition* operands[3];
  const ValueDefinition* results[2];
  const AttributeDefinition* attributes[2] = {};
  decltype(OpDefinition::verify) verify = nullptr;
  decltype(OpDefinition::nameResults) nameResults = nullptr;
};

struct Row {
  std::string_view name;
  const Form& form;
  OpKernel kernel;
  std::string_view summary;
  Trait traits = Trait::None;
};

/// It is pure, and unless it is a constant it works element by element.
OpDefinition definitionOf(const Row& row);
/// A `nameResults` hook.
void nameAsDefined(const Operation& op, SetValueName setName);

constexpr ValueDefinition like(std::string_view name, std::string_view other) {
  return {.name = name, .typeFrom = other};
}

inline constexpr Constraint kContainer{"a vector or tensor", constraints::is<VectorType, TensorType>};
inline constexpr Constraint kIntegers =
    constraints::aloneOrIn<constraints::anyOf<constraints::kSignlessInteger, constraints::kIndex>, kContainer>;
inline constexpr Constraint kFloats = constraints::aloneOrIn<constraints::kFloat, kContainer>;

inline constexpr AttributeDefinition kFastMath{"fastmath", &kFastMathAttr, AttributeDefinition::Presence::Defaulted,
                                               "#arith.fastmath<none>"};

// Only one value of each op has a constraint and the others follow it, so that one wrong type is one error.
inline constexpr ValueDefinition kIntegerLhs{"lhs", &kIntegers};
inline constexpr ValueDefinition kFloatLhs{"lhs", &kFloats};
inline constexpr ValueDefinition kRhs = like("rhs", "lhs");
inline constexpr ValueDefinition kResult = like("result", "lhs");
inline constexpr ValueDefinition kFloatOperand{"operand", &kFloats};
inline constexpr ValueDefinition kUnaryResult = like("result", "operand");

inline constexpr std::string_view kBinarySyntax = "$lhs `,` $rhs attr-dict `:` type($lhs)";
inline constexpr Form kIntegerBinary{kBinarySyntax, {&kIntegerLhs, &kRhs}, {&kResult}};
inline constexpr Form kFloatBinary{"$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)",
                                   {&kFloatLhs, &kRhs},
                                   {&kResult},
                                   {&kFastMath}};
inline constexpr Form kFloatUnary{"$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)",
                                  {&kFloatOperand},
                                  {&kUnaryResult},
                                  {&kFastMath}};

}  // namespace irpad::arith
