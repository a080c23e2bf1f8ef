#pragma once

#include "formats/mlir/record_attr.h"
#include "formats/mlir/syntax_slots.h"

namespace irpad::stablehlo {

/// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, or `raw` and then the fields by name.
bool readLayouts(Parser& parser, std::span<Attribute> values);
void writeLayouts(Printer& printer, RecordAttr numbers);

/// `custom<Window>($strides, $padding, $lhs_dilation, $rhs_dilation, $reversal)`: `stride = [2], pad = [[0, 1]]`.
extern const CustomPart kWindowPart;

}  // namespace irpad::stablehlo
