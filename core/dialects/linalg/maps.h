#pragma once

// Making indexing maps, and keeping them in attributes.

#include "dialects/linalg/attributes.h"

namespace irpad::linalg {

/// The map that gives the indices of these loops, out of `loopCount`.
AffineMapAttr mapOfLoops(Context& context, size_t loopCount, std::span<const int64_t> loops);
/// The map that gives the indices of all other loops, in their order.
AffineMapAttr mapWithoutLoops(Context& context, size_t loopCount, std::span<const int64_t> loops);
inline AffineMapAttr identityMap(Context& context, size_t loopCount) { return mapWithoutLoops(context, loopCount, {}); }
/// For an operand that is the same at every point.
inline AffineMapAttr scalarMap(Context& context, size_t loopCount) { return mapOfLoops(context, loopCount, {}); }

/// None unless the attribute is an array of affine maps.
std::vector<AffineMapAttr> mapsIn(Attribute array);
ArrayAttr arrayOfMaps(Context& context, std::span<const AffineMapAttr> maps);
ArrayAttr arrayOfLoops(Context& context, std::span<const LoopKind> loops);

/// A loop is a reduction if the output stays where it is as that loop runs.
std::vector<LoopKind> loopsWriting(AffineMapAttr output);
/// The index with an expression in the place of each loop.
AffineExpr withLoops(AffineExpr index, std::span<const AffineExpr> loops);
/// True if operands with these maps would tell how far each loop runs.
bool boundsAllLoops(std::vector<AffineMapAttr> maps, size_t loopCount);

}  // namespace irpad::linalg
