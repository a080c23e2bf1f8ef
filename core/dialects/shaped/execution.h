#pragma once

// How the ops run that tensors and memrefs have in common.

#include "ops/interfaces/slice_execution.h"

namespace irpad::shaped {

/// The shape of the op's result, with `sizes` for its `?`.
std::vector<int64_t> resultShapeOf(const Activation& run, std::span<const OpOperand> sizes);
/// The datum is what `type` promises: it has that shape, and a buffer that layout. False after a fault.
bool holdsPromise(Activation& run, const Datum& datum, Type type);
/// Gives the result, unless there was a fault.
inline void giveIfAny(Activation& run, std::optional<Datum> result) {
  if (result) run.give(std::move(*result));
}

void runDim(Activation& run);
void runRank(Activation& run);
void runCast(Activation& run);
void runSlice(Activation& run);
void runCollapse(Activation& run);
void runExpand(Activation& run);
void runReshape(Activation& run);

}  // namespace irpad::shaped
