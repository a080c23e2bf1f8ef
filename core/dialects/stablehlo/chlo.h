#pragma once

// CHLO has the ops that front ends find handy, and that are rewritten into StableHLO's before anything is compiled.

#include "dialects/stablehlo/definitions.h"

namespace irpad::stablehlo {

inline constexpr RecordKind kChloPrecision{"chlo.precision", schemas::kPrecision};
inline constexpr RecordKind kChloDirection{"chlo.comparison_direction", schemas::kDirection};
inline constexpr RecordKind kChloComparisonType{"chlo.comparison_type", schemas::kComparisonType};
inline constexpr RecordKind kChloRaggedDot{"chlo.ragged_dot", schemas::kRaggedDot};

void defineChloOps(Ops& ops);

}  // namespace irpad::stablehlo
