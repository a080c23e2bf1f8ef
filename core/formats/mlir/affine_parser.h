#pragma once

#include "builtin/affine.h"
#include "formats/mlir/parser.h"

namespace irpad {

/// An expression outside a map, such as the subscript `%i + 1`. `parseVariable` is called for each operand that is no
/// number, negation or bracket. Null after an error.
AffineExpr parseAffineExpr(Parser& parser, FunctionRef<AffineExpr()> parseVariable);

}  // namespace irpad
