// The ops that work element by element, on operands that are broadcast first.

#include "dialects/tf/kernels.h"
#include "support/hash_map.h"
#include "support/words.h"

namespace irpad::tf {
namespace {

using Arguments = std::span<const Tensor>;

/// An op is one function of the `Calculator`, or a formula of several.
struct ElementwiseRow {
  std::string_view names;
  std::string_view function;
  Tensor (*formula)(Calculator& f, Arguments x) = nullptr;
};

/// True where a division that is cut toward zero has rounded up.
Tensor roundsUp(Calculator& f, const Tensor& rest, const Tensor& divisor) {
  return f("and", f("NE", rest, 0), f("NE", f("LT", rest, 0), f("LT", divisor, 0)));
}

Tensor divideDown(Calculator& f, Arguments x) {
  const Tensor quotient = f("divide", x[0], x[1]);
  if (quotient.layout().format) return f("floor", quotient);
  return f("subtract", quotient, roundsUp(f, f("remainder", x[0], x[1]), x[1]));
}

Tensor modulo(Calculator& f, Arguments x) {
  const Tensor rest = f("remainder", x[0], x[1]);
  return f.select(roundsUp(f, rest, x[1]), f("add", rest, x[1]), rest);
}

Tensor square(Calculator& f, const Tensor& x) { return f("multiply", x, x); }

Tensor sumAll(Calculator& f, Arguments x) {
  Tensor sum = x[0];
  for (const Tensor& term : x.subspan(1)) sum = f("add", sum, term);
  return sum;
}

Tensor softplus(Calculator& f, Arguments x) {
  return f("add", f("maximum", x[0], 0), f("log_plus_one", f("exponential", f("negate", f("abs", x[0])))));
}

constexpr ElementwiseRow kElementwiseRows[] = {
    {"Add AddV2 BiasAdd BiasAddV1", "add"},
    {"Sub", "subtract"},
    {"Mul", "multiply"},
    {"Div RealDiv", "divide"},
    {"Mod TruncateMod", "remainder"},
    {"Pow", "power"},
    {"Maximum", "maximum"},
    {"Minimum", "minimum"},
    {"Neg", "negate"},
    {"Abs ComplexAbs", "abs"},
    {"Sign", "sign"},
    {"Real", "real"},
    {"Imag", "imag"},
    {"Conj", "conj"},
    {"Equal", "EQ"},
    {"NotEqual", "NE"},
    {"Less", "LT"},
    {"LessEqual", "LE"},
    {"Greater", "GT"},
    {"GreaterEqual", "GE"},
    {"IsFinite", "is_finite"},
    {"IsInf", "is_inf"},
    {"LogicalAnd BitwiseAnd", "and"},
    {"LogicalOr BitwiseOr", "or"},
    {"BitwiseXor", "xor"},
    {"LogicalNot Invert", "not"},
    {"Floor", "floor"},
    {"Ceil", "ceil"},
    {"Rint", "round_nearest_even"},
    {"Sqrt", "sqrt"},
    {"Rsqrt", "rsqrt"},
    {"Exp", "exponential"},
    {"Expm1", "exponential_minus_one"},
    {"Log", "log"},
    {"Log1p", "log_plus_one"},
    {"Sigmoid", "logistic"},
    {"Sin", "sine"},
    {"Cos", "cosine"},
    {"Tan", "tan"},
    {"Asin", "asin"},
    {"Acos", "acos"},
    {"Atan", "atan"},
    {"Atan2", "atan2"},
    {"Sinh", "sinh"},
    {"Cosh", "cosh"},
    {"Tanh", "tanh"},
    {"Asinh", "asinh"},
    {"Acosh", "acosh"},
    {"Atanh", "atanh"},
    {"Erf", "erf"},
    {"Erfc", "erfc"},
    {"Lgamma", "lgamma"},
    {"Digamma", "digamma"},

    {"Cast", {}, [](Calculator&, Arguments x) { return x[0]; }},
    {"ZerosLike", {}, [](Calculator&, Arguments x) { return Tensor::ofNumber(x[0].elementType(), 0); }},
    {"OnesLike", {}, [](Calculator&, Arguments x) { return Tensor::ofNumber(x[0].elementType(), 1); }},
    {"AddN", {}, sumAll},
    {"FloorDiv", {}, divideDown},
    {"FloorMod", {}, modulo},
    {"Round",
     {},
     [](Calculator& f, Arguments x) { return x[0].layout().format ? f("round_nearest_even", x[0]) : x[0]; }},
    {"IsNan", {}, [](Calculator& f, Arguments x) { return f("NE", x[0], x[0]); }},
    {"Square", {}, [](Calculator& f, Arguments x) { return square(f, x[0]); }},
    {"SquaredDifference",
     {},
     [](Calculator& f, Arguments x) {
       const Tensor difference = f("subtract", x[0], x[1]);
       return f("multiply", difference, f("conj", difference));
     }},
    {"Reciprocal Inv", {}, [](Calculator& f, Arguments x) { return f("divide", 1, x[0]); }},
    {"DivNoNan", {}, [](Calculator& f, Arguments x) { return f.select(f("EQ", x[1], 0), 0, f("divide", x[0], x[1])); }},
    {"SelectV2", {}, [](Calculator& f, Arguments x) { return f.select(x[0], x[1], x[2]); }},
    {"ClipByValue", {}, [](Calculator& f, Arguments x) { return f("maximum", f("minimum", x[0], x[2]), x[1]); }},
    {"Relu", {}, [](Calculator& f, Arguments x) { return f("maximum", x[0], 0); }},
    {"Relu6", {}, [](Calculator& f, Arguments x) { return f("minimum", f("maximum", x[0], 0), 6); }},
    {"Elu",
     {},
     [](Calculator& f, Arguments x) { return f.select(f("LT", x[0], 0), f("exponential_minus_one", x[0]), x[0]); }},
    {"Softplus", {}, softplus},
    {"Softsign", {}, [](Calculator& f, Arguments x) { return f("divide", x[0], f("add", f("abs", x[0]), 1)); }},
    {"ReluGrad", {}, [](Calculator& f, Arguments x) { return f.select(f("GT", x[1], 0), x[0], 0); }},
    {"TanhGrad",
     {},
     [](Calculator& f, Arguments x) { return f("multiply", x[1], f("conj", f("subtract", 1, square(f, x[0])))); }},
    {"SigmoidGrad",
     {},
     [](Calculator& f, Arguments x) {
       return f("multiply", x[1], f("conj", f("multiply", x[0], f("subtract", 1, x[0]))));
     }},
};

const ElementwiseRow* findElementwiseRow(std::string_view name) {
  static const auto kByName = [] {
    HashMap<std::string_view, const ElementwiseRow*> byName;
    for (const ElementwiseRow& row : kElementwiseRows) {
      for (const std::string_view each : wordsIn(row.names)) byName[each] = &row;
    }
    return byName;
  }();
  const auto found = kByName.find(name);
  return found == kByName.end() ? nullptr : found->second;
}

bool holdsAnywhere(const Tensor& truths) { return truths.bytes().find('\1') != std::string_view::npos; }

void computeEachElement(Ruled op) {
  const std::string_view name = op.attributes.op().name().substr(std::string_view("tf.").size());
  const ElementwiseRow& row = *findElementwiseRow(name);
  std::vector<Tensor> x;
  for (size_t i = 0; i < op.operandCount(); ++i) x.push_back(kernels::alignedOperand(op, i));
  Calculator f(op.computation);
  if (hasWord("Div RealDiv FloorDiv Mod TruncateMod FloorMod Reciprocal Inv", name) && !x.back().layout().format &&
      holdsAnywhere(f("EQ", x.back(), 0))) {
    op.computation.obstacle = "divides by zero";
  }
  if (name == "Pow" && !x[1].layout().format && holdsAnywhere(f("LT", x[1], 0))) {
    op.computation.obstacle = "raises an integer to a negative power";
  }
  op.give(row.formula ? row.formula(f, x) : x.size() == 1 ? f(row.function, x[0]) : f(row.function, x[0], x[1]));
}

}  // namespace

OpKernel findElementwiseKernel(std::string_view name) {
  return findElementwiseRow(name) ? byRule<computeEachElement> : nullptr;
}

}  // namespace irpad::tf
