#pragma once

// Where a nest of loops goes in an operand, and what follows from that for the order in which its points may run.

#include "ops/interfaces/structured.h"
#include "semantics/datum.h"
#include "semantics/strided.h"

namespace irpad::linalg {

/// The elements that `map` picks from a tensor of that shape, as a step for each loop. No loop is empty. Nothing if an
/// index divides, or leaves the tensor at some point.
std::optional<Strided> walkOf(AffineMapAttr map, Shape shape, Shape loops);

/// True if a point could see what another has written, other than through the output that both write.
bool mayInterfere(const StructuredOp& nest, std::span<const Datum> operands);

/// The sizes of a box of points that can run at once, and has at most `most` of them. Two points can if they differ in
/// a loop that every output has as an index, whatever kind the op says that loop is.
std::vector<int64_t> independentBox(const StructuredOp& nest, Shape loops, int64_t most);

}  // namespace irpad::linalg
