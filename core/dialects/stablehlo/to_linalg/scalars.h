#pragma once

// What an elementwise op of StableHLO does to one element, in ops of arith and math.

#include "ir/builder.h"

namespace irpad::stablehlo {

/// True for the elements that arith computes with: floats, and signless integers of up to 64 bits.
bool isPlainNumber(Type element);
/// True if the op works element by element, on plain numbers, and `buildScalarOp` knows how.
bool hasScalarForm(const Operation& op);
/// `elements` has one of each operand.
Value& buildScalarOp(const Builder& builder, const Operation& op, const Values& elements);

/// As `stablehlo.convert`, between plain numbers.
Value& buildConversion(const Builder& builder, Value& value, Type type);

}  // namespace irpad::stablehlo
