#pragma once

// What a slice does in a run. Each function gives nothing after a fault.

#include "ops/interfaces/execution.h"
#include "ops/interfaces/slice.h"

namespace irpad {

std::vector<int64_t> integersOf(const Activation& run, const IndexList& list);

/// Of a tensor, a copy of the box. Of a buffer, a view of it.
std::optional<Datum> extractSlice(Activation& run, const SliceOp& slice, const Datum& whole);
/// `whole` is a tensor.
std::optional<Datum> insertSlice(Activation& run, const SliceOp& slice, Datum whole);

/// Lets `change` put elements of `part` into `whole`, and then once more for their holes, which move with them. If
/// nothing else holds `whole`, it is changed in place.
std::optional<Datum> changeElements(Activation& run, Datum whole, const Datum& part,
                                    FunctionRef<void(Tensor& whole, const Tensor& part)> change);

}  // namespace irpad
