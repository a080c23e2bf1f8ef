#pragma once

#include "builtin/affine.h"

namespace irpad {

/// Writes an expression whose dimensions and symbols have other names than `d0` and `s0`, as those of a subscript have.
void writeAffineExpr(Printer& printer, AffineExpr expr, FunctionRef<void(AffineExpr variable)> writeVariable);

}  // namespace irpad
