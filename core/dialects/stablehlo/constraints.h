#pragma once

// What StableHLO's ops take and give, and the attributes that many of them have.

#include "builtin/integer_lists.h"
#include "dialects/stablehlo/attributes.h"
#include "formats/mlir/short_forms.h"

namespace irpad::stablehlo {

/// The classes of element that XLA has. They combine into sets.
enum Elements : uint8_t {
  Booleans = 1,
  /// `i8`, which StableHLO reads as signed, and `ui8`.
  Signed = 2,
  Unsigned = 4,
  Floats = 8,
  Complexes = 16,
  /// With one scale for the tensor, and with one for each index along an axis.
  Quantized = 32,
  PerAxis = 64,

  Integers = Signed | Unsigned,
  Numbers = Integers | Floats | Complexes | Quantized,
  Plain = Booleans | Numbers,
  AnyElements = Plain | PerAxis,
};

/// Of a shaped type or of an element. 0 if XLA has no such elements.
unsigned classOfElements(Type type);

/// The words for a set of them: "floats or complex numbers".
template <unsigned Set>
inline constexpr auto kElementWords = [] {
  constexpr std::pair<unsigned, std::string_view> kNames[] = {{Booleans, "i1"},
                                                              {Integers, "integers (i2 to i64, ui2 to ui64)"},
                                                              {Signed, "signed integers (i2 to i64)"},
                                                              {Floats, "floats"},
                                                              {Complexes, "complex numbers"},
                                                              {Quantized | PerAxis, "quantized values"},
                                                              {Quantized, "values quantized with one scale"}};
  std::array<char, 120> text{};
  auto end = text.begin();
  for (unsigned left = Set; const auto& [classes, name] : kNames) {
    if ((left & classes) != classes) continue;
    left &= ~classes;
    end = std::ranges::copy(std::string_view(end == text.begin() ? "" : left == 0 ? " or " : ", "), end).out;
    end = std::ranges::copy(name, end).out;
  }
  return text;
}();

bool isInElementSet(const Constraint& self, Handle subject);

template <unsigned Set>
inline constexpr Constraint elements{
    .words = kElementWords<Set>.data(), .test = isInElementSet, .plural = kElementWords<Set>.data(), .least = Set};

extern const Constraint kStaticTensor, kStaticOrBoundedTensor, kToken, kTuple;

template <unsigned Set>
inline constexpr Constraint tensor = constraints::containerOf<constraints::kRankedTensor, elements<Set>>;
template <unsigned Set>
inline constexpr Constraint staticTensor = constraints::containerOf<kStaticTensor, elements<Set>>;
template <unsigned Set, int64_t Rank>
inline constexpr Constraint tensorOfRank = constraints::allOf<tensor<Set>, constraints::ofRank<Rank>>;

/// What may be passed around: a tensor, a token, a buffer or a tuple of those.
extern const Constraint kTensorOrToken, kTensorTokenOrBuffer, kAnyValue, kAnyValueButBuffer, kCustomCallValue;
/// Sizes or indices that are known only at run time, one for each dimension.
extern const Constraint kIndexVector, kStaticIndexVector;

/// `7`, with a least value.
extern const Constraint kDimensionNumber, kPositiveCount;
/// `dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>`, of any rank.
extern const Constraint kI64Elements;
extern const Constraint kBoolList;

}  // namespace irpad::stablehlo
