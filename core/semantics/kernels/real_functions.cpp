#include "semantics/kernels/real_functions.h"

#include <cmath>
#include <limits>
#include <numbers>

#include "semantics/kernels/batch.h"

namespace irpad::reals {
namespace {

using std::numbers::pi;
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The Bernoulli numbers B2, B4 and so on. Above `kFarOut`, these terms of an asymptotic series fill an `f64`.
constexpr double kBernoulli[] = {1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6};
constexpr double kFarOut = 16;

constexpr ElementOp inDoubles(RealFunction* function) {
  return {floats::applyInDoubles, quick::floats::applyInDoubles, function};
}

bool isPole(double x) { return x <= 0 && x == std::floor(x); }

/// By Halley's method, from a guess that is good to a few percent.
double solveErf(double y, double) {
  const double size = std::fabs(y);
  if (!(size < 1)) return size == 1 ? y * kInfinity : kNan;
  const double tail = -std::log1p(-size * size);
  double x = size < 0.5 ? size * std::sqrt(pi) / 2 : std::sqrt(tail - std::log1p(0.8 * tail) * 0.35);
  for (int turn = 0; turn < 5; ++turn) {
    const double excess = size < 0.5 ? std::erf(x) - size : (1 - size) - std::erfc(x);
    x -= excess / (2 * std::numbers::inv_sqrtpi * std::exp(-x * x) + x * excess);
  }
  return std::copysign(x, y);
}

double digammaOf(double x, double) {
  if (isPole(x)) return kNan;
  if (x < 0) return digammaOf(1 - x, 0) - pi / std::tan(pi * (x - std::round(x)));
  double sum = 0;
  for (; x < kFarOut; ++x) sum -= 1 / x;
  sum += std::log(x) - 0.5 / x;
  for (double k = 2; const double bernoulli : kBernoulli) {
    sum -= bernoulli / (k * std::pow(x, k));
    k += 2;
  }
  return sum;
}

/// The sum of `(q + n)^-s` over all natural `n`, with its tail by the formula of Euler and Maclaurin.
double hurwitzZeta(double s, double q) {
  if (s == 1) return kInfinity;
  if (!(s > 1) || (q <= 0 && s != std::floor(s))) return kNan;
  if (isPole(q)) return std::fmod(s, 2) == 0 ? kInfinity : kNan;
  double sum = 0;
  if (q < 0) {
    // The terms with a negative base are the difference of two such sums.
    const double fraction = q - std::floor(q);
    sum = std::pow(-1, s) * (hurwitzZeta(s, 1 - fraction) - hurwitzZeta(s, 1 - q));
    q = fraction;
  }
  for (int n = 0; n < kFarOut; ++n) sum += std::pow(q++, -s);
  const double first = std::pow(q, -s);
  if (first == 0) return sum;
  sum += first * (q / (s - 1) + 0.5);
  double term = first * s / (2 * q);
  for (double k = 2; const double bernoulli : kBernoulli) {
    sum += bernoulli * term;
    term *= (s + k - 1) * (s + k) / ((k + 1) * (k + 2) * q * q);
    k += 2;
  }
  return sum;
}

double polygammaOf(double n, double x) {
  if (n < 0 || n != std::floor(n)) return kNan;
  return n == 0 ? digammaOf(x, 0) : -std::pow(-1, n) * std::exp(std::lgamma(n + 1)) * hurwitzZeta(n + 1, x);
}

/// `I1(x) / e^|x|`, by its power series near zero and its asymptotic one beyond.
double besselI1Scaled(double x, double) {
  const double size = std::fabs(x);
  const bool isNear = size < 2 * kFarOut;
  double term = isNear ? size / 2 * std::exp(-size) : 1 / std::sqrt(2 * pi * size);
  double sum = 0;
  for (double k = 1; k < 64; ++k) {
    sum += term;
    term *= isNear ? size * size / (4 * k * (k + 1)) : ((2 * k - 1) * (2 * k - 1) - 4) / (8 * k * size);
  }
  return std::copysign(sum, x);
}

}  // namespace

constexpr ElementOp floor = inDoubles([](double x, double) { return std::floor(x); });
constexpr ElementOp ceil = inDoubles([](double x, double) { return std::ceil(x); });
constexpr ElementOp truncate = inDoubles([](double x, double) { return std::trunc(x); });
constexpr ElementOp roundHalfAway = inDoubles([](double x, double) { return std::round(x); });
constexpr ElementOp roundHalfEven = inDoubles([](double x, double) { return std::nearbyint(x); });
constexpr ElementOp sign = inDoubles([](double x, double) { return x > 0 ? 1 : x < 0 ? -1 : x; });
constexpr ElementOp copySign = inDoubles([](double x, double y) { return std::copysign(x, y); });
constexpr ElementOp sqrt = inDoubles([](double x, double) { return std::sqrt(x); });
constexpr ElementOp rsqrt = inDoubles([](double x, double) { return 1 / std::sqrt(x); });
constexpr ElementOp cbrt = inDoubles([](double x, double) { return std::cbrt(x); });
constexpr ElementOp power = inDoubles([](double x, double y) { return std::pow(x, y); });
constexpr ElementOp exp = inDoubles([](double x, double) { return std::exp(x); });
constexpr ElementOp exp2 = inDoubles([](double x, double) { return std::exp2(x); });
constexpr ElementOp expm1 = inDoubles([](double x, double) { return std::expm1(x); });
constexpr ElementOp log = inDoubles([](double x, double) { return std::log(x); });
constexpr ElementOp log2 = inDoubles([](double x, double) { return std::log2(x); });
constexpr ElementOp log10 = inDoubles([](double x, double) { return std::log10(x); });
constexpr ElementOp log1p = inDoubles([](double x, double) { return std::log1p(x); });
constexpr ElementOp logistic = inDoubles([](double x, double) { return 1 / (1 + std::exp(-x)); });
constexpr ElementOp sin = inDoubles([](double x, double) { return std::sin(x); });
constexpr ElementOp cos = inDoubles([](double x, double) { return std::cos(x); });
constexpr ElementOp tan = inDoubles([](double x, double) { return std::tan(x); });
constexpr ElementOp asin = inDoubles([](double x, double) { return std::asin(x); });
constexpr ElementOp acos = inDoubles([](double x, double) { return std::acos(x); });
constexpr ElementOp atan = inDoubles([](double x, double) { return std::atan(x); });
constexpr ElementOp atan2 = inDoubles([](double x, double y) { return std::atan2(x, y); });
constexpr ElementOp sinh = inDoubles([](double x, double) { return std::sinh(x); });
constexpr ElementOp cosh = inDoubles([](double x, double) { return std::cosh(x); });
constexpr ElementOp tanh = inDoubles([](double x, double) { return std::tanh(x); });
constexpr ElementOp asinh = inDoubles([](double x, double) { return std::asinh(x); });
constexpr ElementOp acosh = inDoubles([](double x, double) { return std::acosh(x); });
constexpr ElementOp atanh = inDoubles([](double x, double) { return std::atanh(x); });
constexpr ElementOp erf = inDoubles([](double x, double) { return std::erf(x); });
constexpr ElementOp erfc = inDoubles([](double x, double) { return std::erfc(x); });
constexpr ElementOp logGamma = inDoubles([](double x, double) { return std::lgamma(x); });
constexpr ElementOp inverseErf = inDoubles(solveErf);
constexpr ElementOp digamma = inDoubles(digammaOf);
constexpr ElementOp polygamma = inDoubles(polygammaOf);
constexpr ElementOp zeta = inDoubles(hurwitzZeta);
constexpr ElementOp scaledBesselI1 = inDoubles(besselI1Scaled);

}  // namespace irpad::reals
