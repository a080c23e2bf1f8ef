#pragma once

// Each instruction's attributes, put into the terms of the dimension rules that it shares with StableHLO.

#include "ops/shapes/op_rule.h"

namespace irpad::hlo {

namespace rules {

using Rule = void(OpRule& rule);

Rule elementwise, select, clamp, reinterpret, passAlong, customCall;
Rule tuple, constant, iota, broadcast, reshape, transpose, reverse, dimensionSize;
Rule slice, dynamicSlice, dynamicUpdate, pad, concatenate, gather, scatter;
Rule dot, raggedDot, convolution, reduce, reduceWindow, selectAndScatter, sort, topK, fft, cholesky, solve;
Rule allGather, reduceScatter, allToAll, permute;

}  // namespace rules

/// Adds a fix to each report of an array whose sizes are not those that its rule gives.
void offerToMendShapes(Diagnostics& diagnostics, const Operation& root);

/// The shape of an instruction that is written without one. Null if its operands and attributes do not give it.
Type inferShape(const Operation& op, FunctionRef<const Operation*(SymbolRefAttr)> findComputation);

}  // namespace irpad::hlo
