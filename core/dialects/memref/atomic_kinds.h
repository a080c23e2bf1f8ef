#pragma once

// The ways in which an atomic update, or a reduction, combines a new value with the one that is there.

#include "formats/mlir/short_forms.h"

namespace irpad::memref {

inline constexpr std::string_view kAtomicKeywords[] = {"addf", "addi", "andi",     "assign",  "maximumf", "maxnumf",
                                                       "maxs", "maxu", "minimumf", "minnumf", "mins",     "minu",
                                                       "mulf", "muli", "ori",      "xori"};
inline constexpr Enumeration kAtomicKinds{"a way to combine two values", kAtomicKeywords};
inline constexpr Constraint kAtomicKindAttr = constraints::numbered<kAtomicKinds, 64>("a way to combine two values");

inline std::string_view atomicKindOf(const Operation& op) {
  return kAtomicKeywords[op.attribute<IntegerAttr>("kind").toInt64()];
}

}  // namespace irpad::memref
