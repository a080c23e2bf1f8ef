#include "semantics/kernels/calculator.h"

#include <complex>

#include "semantics/kernels/real_functions.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

using namespace ordering;
using Complex = std::complex<double>;

/// The elements of a result, by those of the operands.
enum class Gives : uint8_t { Same, Real, Truth };

/// How a function is worked out for each kind of number. Null for a kind that it does not take.
struct NamedFunction {
  std::string_view name;
  const ElementOp* onIntegers;
  const ElementOp* onFloats;
  Complex (*onComplex)(Complex x, Complex y) = nullptr;
  Gives gives = Gives::Same;
  /// For a comparison.
  unsigned holdsIf = 0;
};

/// By the real parts first.
unsigned orderOf(Complex x, Complex y) {
  const auto order = x.real() == y.real() ? x.imag() <=> y.imag() : x.real() <=> y.real();
  return std::is_lt(order) ? kLess : std::is_gt(order) ? kGreater : std::is_eq(order) ? kEqual : kUnordered;
}

constexpr NamedFunction comparison(std::string_view direction, unsigned holdsIf) {
  return {direction,        &integers::compare,
          &floats::compare, [](Complex x, Complex y) { return Complex(orderOf(x, y)); },
          Gives::Truth,     holdsIf};
}

constexpr ElementOp kZero{[](Lane& lane) { lane.give(0); }};

constexpr NamedFunction kFunctions[] = {
    {"add", &integers::add, &floats::add, [](Complex x, Complex y) { return x + y; }},
    {"subtract", &integers::subtract, &floats::subtract, [](Complex x, Complex y) { return x - y; }},
    {"multiply", &integers::multiply, &floats::multiply, [](Complex x, Complex y) { return x * y; }},
    {"divide", &integers::divide, &floats::divide, [](Complex x, Complex y) { return x / y; }},
    {"remainder", &integers::remainder, &floats::remainder},
    {"power", &integers::power, &reals::power,
     [](Complex x, Complex y) { return y == 0.0                   ? 1
                                       : x == 0.0 && y.real() > 0 ? 0
                                                                  : std::exp(y * std::log(x)); }},
    {"maximum", &integers::maximum, &floats::maximum,
     [](Complex x, Complex y) { return orderOf(x, y) == kLess ? y : x; }},
    {"minimum", &integers::minimum, &floats::minimum,
     [](Complex x, Complex y) { return orderOf(x, y) == kLess ? x : y; }},
    {"negate", &integers::negate, &floats::negate, [](Complex x, Complex) { return -x; }},
    {"sign", &integers::sign, &reals::sign, [](Complex x, Complex) { return x == 0.0 ? x : x / std::abs(x); }},
    {"abs", &integers::absolute, &floats::absolute, [](Complex x, Complex) { return Complex(std::abs(x)); },
     Gives::Real},
    {"real", &reinterpret, &reinterpret, [](Complex x, Complex) { return x; }, Gives::Real},
    {"imag", &kZero, &kZero, [](Complex x, Complex) { return Complex(x.imag()); }, Gives::Real},
    {"conj", &reinterpret, &reinterpret, [](Complex x, Complex) { return std::conj(x); }},

    comparison("EQ", kEqual),
    comparison("NE", kLess | kGreater | kUnordered),
    comparison("LT", kLess),
    comparison("LE", kLess | kEqual),
    comparison("GT", kGreater),
    comparison("GE", kGreater | kEqual),
    {"is_finite", nullptr, &floats::isFinite, nullptr, Gives::Truth},
    {"is_inf", nullptr, &floats::isInfinite, nullptr, Gives::Truth},

    {"and", &integers::bitwiseAnd, nullptr},
    {"or", &integers::bitwiseOr, nullptr},
    {"xor", &integers::bitwiseXor, nullptr},
    {"not", &integers::bitwiseNot, nullptr},
    {"shift_left", &integers::shiftLeft, nullptr},
    {"shift_right_arithmetic", &integers::shiftRight, nullptr},
    {"shift_right_logical", &integers::shiftRight, nullptr},
    {"popcnt", &integers::countOnes, nullptr},
    {"count_leading_zeros", &integers::countLeadingZeros, nullptr},

    {"floor", nullptr, &reals::floor},
    {"ceil", nullptr, &reals::ceil},
    {"round_nearest_afz", nullptr, &reals::roundHalfAway},
    {"round_nearest_even", nullptr, &reals::roundHalfEven},
    {"next_after", nullptr, &floats::nextAfter},
    {"sqrt", nullptr, &reals::sqrt, [](Complex x, Complex) { return std::sqrt(x); }},
    {"rsqrt", nullptr, &reals::rsqrt, [](Complex x, Complex) { return 1.0 / std::sqrt(x); }},
    {"cbrt", nullptr, &reals::cbrt, [](Complex x, Complex) { return std::exp(std::log(x) / 3.0); }},
    {"exponential", nullptr, &reals::exp, [](Complex x, Complex) { return std::exp(x); }},
    {"exponential_minus_one", nullptr, &reals::expm1, [](Complex x, Complex) { return std::exp(x) - 1.0; }},
    {"log", nullptr, &reals::log, [](Complex x, Complex) { return std::log(x); }},
    {"log_plus_one", nullptr, &reals::log1p, [](Complex x, Complex) { return std::log(x + 1.0); }},
    {"logistic", nullptr, &reals::logistic, [](Complex x, Complex) { return 1.0 / (1.0 + std::exp(-x)); }},
    {"sine", nullptr, &reals::sin, [](Complex x, Complex) { return std::sin(x); }},
    {"cosine", nullptr, &reals::cos, [](Complex x, Complex) { return std::cos(x); }},
    {"tan", nullptr, &reals::tan, [](Complex x, Complex) { return std::tan(x); }},
    {"asin", nullptr, &reals::asin, [](Complex x, Complex) { return std::asin(x); }},
    {"acos", nullptr, &reals::acos, [](Complex x, Complex) { return std::acos(x); }},
    {"atan", nullptr, &reals::atan, [](Complex x, Complex) { return std::atan(x); }},
    {"atan2", nullptr, &reals::atan2,
     [](Complex y, Complex x) {
       return Complex(0, -1) * std::log((x + Complex(0, 1) * y) / std::sqrt(x * x + y * y));
     }},
    {"sinh", nullptr, &reals::sinh, [](Complex x, Complex) { return std::sinh(x); }},
    {"cosh", nullptr, &reals::cosh, [](Complex x, Complex) { return std::cosh(x); }},
    {"tanh", nullptr, &reals::tanh, [](Complex x, Complex) { return std::tanh(x); }},
    {"asinh", nullptr, &reals::asinh, [](Complex x, Complex) { return std::asinh(x); }},
    {"acosh", nullptr, &reals::acosh, [](Complex x, Complex) { return std::acosh(x); }},
    {"atanh", nullptr, &reals::atanh, [](Complex x, Complex) { return std::atanh(x); }},
    {"erf", nullptr, &reals::erf},
    {"erfc", nullptr, &reals::erfc},
    {"erf_inv", nullptr, &reals::inverseErf},
    {"lgamma", nullptr, &reals::logGamma},
    {"digamma", nullptr, &reals::digamma},
    {"polygamma", nullptr, &reals::polygamma},
    {"zeta", nullptr, &reals::zeta},
    {"bessel_i1e", nullptr, &reals::scaledBesselI1},
};

const NamedFunction* findFunction(std::string_view name) {
  static const auto kByName = [] {
    HashMap<std::string_view, const NamedFunction*> byName;
    for (const NamedFunction& function : kFunctions) byName[function.name] = &function;
    return byName;
  }();
  const auto found = kByName.find(name);
  return found == kByName.end() ? nullptr : found->second;
}

Tensor applyToComplex(Computation& computation, const NamedFunction& function, std::span<const Tensor* const> operands,
                      Type resultElement) {
  const Tensor* giver = kernels::findShapeGiver(computation, operands);
  const size_t count = (operands.front()->isSplat() ? operands.back() : operands.front())->storedCount();
  if (!giver || !computation.spend(int64_t{kCostOfExactLane} * count))
    return Tensor::zeros(resultElement, operands[0]->shape());
  const Type part = FloatType::named(resultElement.context(), "f64");
  const Type wide = ComplexType::get(resultElement.context(), part);
  const Tensor x = kernels::convert(*operands.front(), wide);
  const Tensor y = kernels::convert(*operands.back(), wide);
  std::string bytes;
  for (size_t i = 0; i < count; ++i) {
    Complex z = function.onComplex(x.stored<Complex>()[x.isSplat() ? 0 : i], y.stored<Complex>()[y.isSplat() ? 0 : i]);
    if (function.holdsIf != 0) z = static_cast<unsigned>(z.real()) & function.holdsIf;
    bytes.append(reinterpret_cast<const char*>(&z), sizeof z);
  }
  return kernels::convert(giver->withElements(wide, std::move(bytes)), resultElement);
}

/// As a tensor with the element type of `model`.
Tensor likeModel(Calculator::Term term, const Tensor& model) {
  const Type type = model.elementType();
  return term.tensor ? kernels::convert(*term.tensor, type) : Tensor::ofNumber(type, term.number);
}

Type truthType(const Tensor& tensor) { return IntegerType::get(tensor.elementType().context(), 1); }

}  // namespace

bool Calculator::knows(std::string_view function) { return findFunction(function) != nullptr; }

Tensor Calculator::operator()(std::string_view function, const Tensor& x) { return apply(function, std::array{&x}); }

Tensor Calculator::operator()(std::string_view function, Term x, Term y) {
  const Tensor& model = x.tensor ? *x.tensor : *y.tensor;
  const Tensor first = likeModel(x, model);
  const Tensor second = likeModel(y, model);
  return apply(function, std::array{&first, &second});
}

Tensor Calculator::compareInTotalOrder(std::string_view direction, const Tensor& x, const Tensor& y) {
  if (!x.layout().format || x.layout().isComplex) return (*this)(direction, x, y);
  const Tensor second = likeModel(y, x);
  return kernels::map(computation_, floats::compareInTotalOrder, std::array{&x, &second}, truthType(x),
                      {.holdsIf = findFunction(direction)->holdsIf});
}

Tensor Calculator::select(const Tensor& condition, Term ifTrue, Term ifFalse) {
  const Tensor& model = ifTrue.tensor ? *ifTrue.tensor : *ifFalse.tensor;
  return kernels::select(computation_, kernels::convert(condition, truthType(condition)), likeModel(ifTrue, model),
                         likeModel(ifFalse, model));
}

Tensor Calculator::apply(std::string_view name, std::span<const Tensor* const> operands) {
  const Tensor& x = *operands.front();
  const ElementLayout& layout = x.layout();
  // A sum of booleans does not wrap around.
  const NamedFunction& function = *findFunction(name == "add" && layout.width == 1 && !layout.isComplex ? "or" : name);
  const Type resultElement = function.gives == Gives::Truth  ? truthType(x)
                             : function.gives == Gives::Real ? layout.numberType
                                                             : x.elementType();
  if (layout.isComplex && function.onComplex) return applyToComplex(computation_, function, operands, resultElement);
  const ElementOp* op = layout.isComplex ? nullptr : layout.format ? function.onFloats : function.onIntegers;
  if (!op) {
    if (!computation_.hasStopped()) computation_.obstacle = concat("is not defined for elements of ", x.elementType());
    return Tensor::zeros(resultElement, x.shape());
  }
  const bool isSigned = op == &integers::shiftRight ? name.ends_with("arithmetic") : readsAsSigned(x.elementType());
  return kernels::map(computation_, *op, operands, resultElement,
                      {.isSigned = isSigned, .holdsIf = function.holdsIf, .isTotal = true});
}

}  // namespace irpad
