#pragma once

// The parts of StableHLO's custom forms that the syntax language has no words for.

#include "formats/mlir/syntax_slots.h"

namespace irpad::stablehlo {

// Each of these is given `(type(operands), type(results))`. It takes a function type, and has a shorter spelling where
// the types follow from one another.

/// One type for all. An op with a list of operands passes that as a third slot.
extern const CustomPart kOneTypePart;
/// The result's type, whose parts the operands are.
extern const CustomPart kComplexTypePart;
/// The condition's type, and one for the rest.
extern const CustomPart kSelectTypePart;

/// The result's type alone, which lists those of the operands.
extern const CustomPart kTupleTypePart;
/// The operands' types alone, which the results have too.
extern const CustomPart kLoopTypesPart;
/// `custom<Ranges>($starts, $limits, $strides)`: `[0:4, 1:8:2]`.
extern const CustomPart kRangesPart;
/// `custom<FloatFormat>($exponent_bits, $mantissa_bits)`: `e8m7`.
extern const CustomPart kFloatFormatPart;
/// `custom<DotDimensions>($numbers)`: `batching_dims = [0] x [0], contracting_dims = [2] x [1]`.
extern const CustomPart kDotDimensionsPart;

bool readConstant(OpParser& parser, ParsedOp& state);
void writeConstant(OpPrinter& printer, const Operation& op);
bool readReduce(OpParser& parser, ParsedOp& state);
void writeReduce(OpPrinter& printer, const Operation& op);

}  // namespace irpad::stablehlo
