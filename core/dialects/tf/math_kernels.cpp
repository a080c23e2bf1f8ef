// Products, reductions and the layers of neural networks.

#include <cmath>

#include "builtin/types.h"
#include "dialects/tf/kernels.h"

namespace irpad::tf {
namespace {

/// Floats that are narrower than `f32` are summed in that.
Tensor widenedInput(Ruled op) {
  const Tensor& x = op.operand(0);
  const bool isNarrow = x.layout().format && x.layout().width < 32;
  return isNarrow ? kernels::convert(op.computation, x, FloatType::named(x.elementType().context(), "f32")) : x;
}

/// The number that a function of the `Calculator` gives the other operand back for.
Tensor neutralOf(std::string_view function, Type type) {
  if (isSignlessInteger(type, 1)) return Tensor::ofInteger(type, function == "minimum" ? 1 : 0);
  if (function == "minimum" || function == "maximum") {
    const Type real = FloatType::named(type.context(), "f32");
    return kernels::convert(Tensor::ofNumber(real, function == "minimum" ? INFINITY : -INFINITY), type);
  }
  return Tensor::ofNumber(type, function == "multiply" ? 1 : 0);
}

Tensor reduceBy(Ruled op, std::string_view function, const Tensor& x, Shape dimensions) {
  return kernels::reduce(op.computation, x, neutralOf(function, x.elementType()), dimensions, function);
}

/// Each element is replaced by what the reduction makes of its row.
Tensor spreadReduction(Ruled op, std::string_view function, const Tensor& x, Shape dimensions) {
  return kernels::broadcast(reduceBy(op, function, x, dimensions), x.shape());
}

/// By the op's name.
std::string_view combinerOf(Ruled op) {
  const std::string_view name = op.attributes.op().name();
  const auto has = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
  return has("Max") || has("Any") ? "maximum" : has("Min") || has("All") ? "minimum" : has("rod") ? "multiply" : "add";
}

void reduceAxes(Ruled op) { op.give(reduceBy(op, combinerOf(op), widenedInput(op), op.workedDimensions())); }

void average(Ruled op) {
  const int64_t count = op.operand(0).count() / countOf(op.resultShape());
  Tensor x = widenedInput(op);
  // The sum of integers may not fit their type.
  if (!x.layout().format) x = kernels::convert(op.computation, x, IntegerType::get(x.elementType().context(), 64));
  op.give(
      Calculator(op.computation)("divide", reduceBy(op, "add", x, op.workedDimensions()), static_cast<double>(count)));
}

/// The first of several that are equal.
void findExtreme(Ruled op) {
  const Tensor& x = op.operand(0);
  const std::vector<int64_t> axes = op.workedDimensions();
  if (x.count() == 0) {
    op.computation.obstacle = "looks for an index along an empty dimension";
    return;
  }
  Calculator f(op.computation);
  const Tensor isExtreme = f("or", f("EQ", x, spreadReduction(op, combinerOf(op), x, axes)), f("NE", x, x));
  const Tensor indices = kernels::iota(op.resultElements[0], x.shape(), axes[0]);
  op.give(reduceBy(op, "minimum", f.select(isExtreme, indices, neutralOf("minimum", indices.elementType())), axes));
}

void accumulate(Ruled op) {
  const Tensor x = widenedInput(op);
  const int64_t axis = op.workedDimensions().front();
  const int64_t length = x.shape()[axis];
  std::vector<int64_t> starts(x.rank());
  std::vector<int64_t> sizes(x.shape().begin(), x.shape().end());
  sizes[axis] = 1;
  Tensor result = x;
  Tensor sum = neutralOf(combinerOf(op), x.elementType()).reshaped(sizes);
  for (int64_t turn = 0; turn < length && op.computation.spend(sum.count() + kCostOfExactLane); ++turn) {
    starts[axis] = op.attributes.flag("reverse") ? length - 1 - turn : turn;
    const Tensor before =
        std::exchange(sum, Calculator(op.computation)(combinerOf(op), sum, kernels::slice(x, starts, sizes)));
    kernels::updateSlice(result, op.attributes.flag("exclusive") ? before : sum, starts);
  }
  op.give(result);
}

/// An adjoint is conjugated as well as transposed.
void multiplyMatrices(Ruled op) {
  for (const size_t i : {0, 1}) {
    if (!op.operand(i).layout().isComplex || !op.attributes.flag(i == 0 ? "adj_x" : "adj_y")) continue;
    op.computation.operands[i] = Calculator(op.computation)("conj", op.operand(i));
  }
  kernels::multiply(op);
}

void softmax(Ruled op) {
  Calculator f(op.computation);
  const Tensor x = widenedInput(op);
  const std::array last{std::ssize(x.shape()) - int64_t{1}};
  const Tensor shifted = f("subtract", x, spreadReduction(op, "maximum", x, last));
  const Tensor powers = f("exponential", shifted);
  const Tensor sums = spreadReduction(op, "add", powers, last);
  op.give(op.attributes.op().name() == "tf.Softmax" ? f("divide", powers, sums)
                                                    : f("subtract", shifted, f("log", sums)));
}

void leakyRelu(Ruled op) {
  const std::optional<Tensor> slope = Tensor::of(op.attributes.attribute("alpha"));
  Calculator f(op.computation);
  const Tensor& x = op.operand(0);
  if (slope) op.give(f.select(f("GT", x, 0), x, f("multiply", x, *slope)));
}

Tensor poolBy(Ruled op, std::string_view function, const Tensor& x) {
  const auto formula = [&](const Tensor& a, const Tensor& b) { return Calculator(op.computation)(function, a, b); };
  FormulaBody body(formula);
  const std::vector<Tensor> pooled = kernels::reduceWindows(op, {x}, {neutralOf(function, x.elementType())}, body);
  return pooled.empty() ? Tensor::zeros(x.elementType(), {}) : pooled[0];
}

/// The padding does not count.
void poolAverages(Ruled op) {
  const Tensor x = widenedInput(op);
  const Tensor counts = poolBy(op, "add", Tensor::ofNumber(x.elementType(), 1).reshaped(x.shape()));
  op.give(Calculator(op.computation)("divide", poolBy(op, "add", x), counts));
}

constexpr KernelRow kMathKernels[] = {
    {"MatMul BatchMatMul BatchMatMulV2 BatchMatMulV3", byRule<multiplyMatrices>},
    {"Einsum Conv2D Conv3D DepthwiseConv2dNative", byRule<kernels::multiply>},
    {"Sum Prod Max Min All Any BiasAddGrad", byRule<reduceAxes>},
    {"Mean", byRule<average>},
    {"ArgMax ArgMin", byRule<findExtreme>},
    {"Cumsum Cumprod", byRule<accumulate>},
    {"Softmax LogSoftmax", byRule<softmax>},
    {"LeakyRelu", byRule<leakyRelu>},
    {"MaxPool MaxPoolV2 MaxPool3D", byRule<[](Ruled op) { op.give(poolBy(op, "maximum", op.operand(0))); }>},
    {"AvgPool AvgPool3D", byRule<poolAverages>},
    {"TopKV2",
     byRule<[](Ruled op) { op.give(kernels::keepBest(op.computation, op.operand(0), op.resultShape(), true)); }>},
};

}  // namespace

std::span<const KernelRow> mathKernels() { return kMathKernels; }

}  // namespace irpad::tf
