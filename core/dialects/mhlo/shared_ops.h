#pragma once

// StableHLO began as a copy of MHLO, and most ops still mean the same in both.

#include "dialects/stablehlo/definitions.h"

namespace irpad::mhlo {

/// The attributes that the two have in common.
std::span<const RecordKind* const> sharedKinds();
/// StableHLO's definitions, respelled.
void defineSharedOps(stablehlo::Ops& ops);

}  // namespace irpad::mhlo
