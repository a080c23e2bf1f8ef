#pragma once

// The names of linalg's ops and attributes that several files need, and its enumerations.

#include "formats/mlir/enumeration.h"
#include "ops/interfaces/structured.h"

namespace irpad::linalg {

inline constexpr std::string_view kGeneric = "linalg.generic";
inline constexpr std::string_view kYield = "linalg.yield";
inline constexpr std::string_view kLoopIndex = "linalg.index";
inline constexpr std::string_view kFill = "linalg.fill";

inline constexpr std::string_view kMaps = "indexing_maps";
inline constexpr std::string_view kIterators = "iterator_types";
/// Where MLIR keeps the maps of a named op once it has worked them out. Only the generic form shows it.
inline constexpr std::string_view kMemoizedMaps = "linalg.memoized_indexing_maps";

/// What a named op can do to single elements, in the order of `kFunctionNames`.
enum class Function : uint8_t {
  Exp,
  Log,
  Abs,
  Ceil,
  Floor,
  Negate,
  Reciprocal,
  Round,
  Sqrt,
  Rsqrt,
  Square,
  Tanh,
  Erf,
  Add,
  Subtract,
  Multiply,
  Divide,
  DivideUnsigned,
  Max,
  Min,
  MaxUnsigned,
  MinUnsigned,
  Power,
  Select,
};

constexpr size_t arityOf(Function function) {
  return function < Function::Add ? 1 : function < Function::Select ? 2 : 3;
}

inline constexpr std::string_view kFunctionNames[] = {
    "exp",  "log",          "abs",        "ceil",       "floor",        "negf",         "reciprocal", "round",
    "sqrt", "rsqrt",        "square",     "tanh",       "erf",          "add",          "sub",        "mul",
    "div",  "div_unsigned", "max_signed", "min_signed", "max_unsigned", "min_unsigned", "powf",       "select"};
inline constexpr std::string_view kLoopKindNames[] = {"parallel", "reduction"};
inline constexpr std::string_view kCastNames[] = {"cast_signed", "cast_unsigned"};

constexpr std::span<const std::string_view> functionNames(Function first, Function last) {
  return {kFunctionNames + static_cast<size_t>(first), kFunctionNames + static_cast<size_t>(last) + 1};
}

inline constexpr Enumeration kLoopKinds{"a kind of loop", kLoopKindNames, "linalg.iterator_type", true};
inline constexpr Enumeration kCasts{"a kind of cast", kCastNames, "linalg.type_fn", true};
inline constexpr Enumeration kFunctions{"an elementwise function", kFunctionNames, "linalg.elementwise_kind", true};
inline constexpr Enumeration kUnaryFunctions{"a function of one element", functionNames(Function::Exp, Function::Erf),
                                             "linalg.unary_fn", true};
inline constexpr Enumeration kBinaryFunctions{"a function of two elements",
                                              functionNames(Function::Add, Function::Power), "linalg.binary_fn", true};
inline constexpr Enumeration kTernaryFunctions{
    "a function of three elements", functionNames(Function::Select, Function::Select), "linalg.ternary_fn", true};

using LoopKindAttr = EnumAttr<kLoopKinds>;
using CastAttr = EnumAttr<kCasts>;
using FunctionAttr = EnumAttr<kFunctions>;

}  // namespace irpad::linalg
