#pragma once

// Functions of floats that are worked out in `f64`, and then rounded to the result's format. The first row is exact.

#include "semantics/kernels/lane.h"

namespace irpad::reals {

extern const ElementOp floor, ceil, truncate, roundHalfAway, roundHalfEven, sign, copySign, sqrt;
extern const ElementOp rsqrt, cbrt, power, exp, exp2, expm1, log, log2, log10, log1p, logistic;
extern const ElementOp sin, cos, tan, asin, acos, atan, atan2, sinh, cosh, tanh, asinh, acosh, atanh;
extern const ElementOp erf, erfc, inverseErf, logGamma, digamma, polygamma, zeta, scaledBesselI1;

}  // namespace irpad::reals
