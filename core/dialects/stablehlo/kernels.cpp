// What the ops of XLA's family compute. Their dimension rules have read most attributes, in each dialect's own
// spelling.

#include "dialects/stablehlo/kernels.h"

#include "builtin/types.h"
#include "dialects/stablehlo/batch_norms.h"
#include "dialects/stablehlo/tuples_and_calls.h"
#include "formats/mlir/record_attr.h"
#include "ops/interfaces/execution.h"
#include "ops/shapes/ruled_kernel.h"
#include "support/words.h"

namespace irpad::stablehlo {
namespace {

constexpr std::string_view kBroadcasting = "broadcast_";

/// Without its dialect, and with StableHLO's underscores for HLO's dashes.
std::string plainNameOf(std::string_view fullName) {
  std::string name(fullName.substr(fullName.find('.') + 1));
  std::ranges::replace(name, '-', '_');
  return name;
}

/// The keyword under StableHLO's key, or else under HLO's.
std::string keywordIn(const Operation& op, std::string_view key, std::string_view keyInHlo) {
  const Attribute value = op.attribute(key) ? op.attribute(key) : op.attribute(keyInHlo);
  if (const auto record = value.dyn_cast_or_null<RecordAttr>()) return std::string(record.keyword());
  return value ? value.str() : "";
}

// Element by element

/// The functions beyond those of the `Calculator`.
constexpr std::string_view kFormulas = "convert compare select clamp complex square is_pos_inf is_neg_inf";

Tensor applyFunction(const Operation& op, Computation& computation, std::string_view name, std::span<const Tensor> x) {
  Calculator compute(computation);
  const Type element = elementTypeOrSelf(op.result(0).type());
  if (name == "convert") return x[0];
  if (name == "select") return compute.select(x[0], kernels::convert(x[1], element), x[2]);
  if (name == "clamp") return compute("minimum", compute("maximum", x[1], x[0]), x[2]);
  if (name == "square") return compute("multiply", x[0], x[0]);
  if (name == "is_pos_inf") return compute("and", compute("is_inf", x[0]), compute("GT", x[0], 0));
  if (name == "is_neg_inf") return compute("and", compute("is_inf", x[0]), compute("LT", x[0], 0));
  if (name == "complex") {
    if (!kernels::findShapeGiver(computation, std::array{&x[0], &x[1]})) return x[0];
    return kernels::makeComplex(x[0], kernels::convert(x[1], x[0].elementType()));
  }
  if (name == "compare") {
    const std::string direction = keywordIn(op, "comparison_direction", "direction");
    const bool isTotal = keywordIn(op, "compare_type", "type") == "TOTALORDER";
    return isTotal ? compute.compareInTotalOrder(direction, x[0], x[1]) : compute(direction, x[0], x[1]);
  }
  return x.size() == 1 ? compute(name, x[0]) : compute(name, kernels::convert(x[0], element), x[1]);
}

void eachElement(const Operation& op, Computation& computation) {
  if (!worksOnKnownNumbers(op, computation)) return;
  std::vector<Tensor> operands;
  for (const std::optional<Tensor>& operand : computation.operands) operands.push_back(*operand);
  const Type element = elementTypeOrSelf(op.result(0).type());
  const Tensor result = applyFunction(op, computation, plainNameOf(op.name()), operands);
  computation.give(kernels::convert(computation, result, element));
}

void eachBroadcastElement(Ruled op) {
  std::vector<Tensor> operands;
  for (size_t i = 0; i < op.operandCount(); ++i) operands.push_back(kernels::alignedOperand(op, i));
  const std::string name = plainNameOf(op.attributes.op().name()).substr(kBroadcasting.size());
  op.give(applyFunction(op.attributes.op(), op.computation, name, operands));
}

void reducePrecision(const Operation& op, Computation& computation) {
  if (!worksOnKnownNumbers(op, computation)) return;
  const Tensor& x = *computation.operands[0];
  if (!x.layout().format || x.layout().isComplex) return;
  const FactSource facts(op.context());
  const auto bitsIn = [&](std::string_view key, int64_t least) {
    const int64_t bits = facts.integersOf(op.attribute(key)).value_or(std::vector{least}).front();
    return Tensor::ofInteger(IntegerType::get(op.context(), 8), std::clamp<int64_t>(bits, least, INT8_MAX));
  };
  const Tensor exponent = bitsIn("exponent_bits", 1);
  const Tensor mantissa = bitsIn("mantissa_bits", 0);
  computation.give(kernels::map(computation, floats::reducePrecision, std::array{&x, &exponent, &mantissa},
                                x.elementType(), {.isTotal = true}));
}

void castBits(const Operation& op, Computation& computation) {
  if (!worksOnKnownNumbers(op, computation)) return;
  const Tensor& x = *computation.operands[0];
  const Type element = elementTypeOrSelf(op.result(0).type());
  // In a body, it is given vectors whatever its types say.
  if (const ElementLayout to(element); to.width == x.layout().width && to.isComplex == x.layout().isComplex) {
    return computation.give(x.retyped(element));
  }
  computeByRule(op, computation,
                [&](Ruled ruled) { ruled.give(kernels::reinterpretBits(x, element, ruled.resultShape())); });
}

// Shapes

void iota(Ruled op) {
  op.give(kernels::iota(op.resultElements[0], op.resultShape(), op.attributes.integer("iota_dimension").value_or(0)));
}

void constantLike(Ruled op) {
  const std::optional<Tensor> value = Tensor::of(op.attributes.attribute("value"));
  if (value) op.give(*value);
}

void dimensionSize(Ruled op) {
  const int64_t dimension =
      op.attributes.integer("dimension").value_or(op.attributes.integer("dimensions").value_or(0));
  op.give(Tensor::ofInteger(op.resultElements[0], op.operand(0).shape()[dimension]));
}

/// What lies beyond the new size is only padding.
void setDimensionSize(const Operation& op, Computation& computation) {
  const auto dimension = op.attribute<IntegerAttr>("dimension");
  if (!dimension || !worksOnKnownNumbers(op, computation)) return;
  const Tensor& x = *computation.operands[0];
  std::vector<int64_t> sizes(x.shape().begin(), x.shape().end());
  if (dimension.toInt64() >= std::ssize(sizes)) return;
  const int64_t wanted = computation.operands[1]->indexAt(0);
  const int64_t present = std::exchange(sizes[dimension.toInt64()], wanted);
  if (wanted >= 0 && wanted <= present)
    return computation.give(kernels::slice(x, std::vector<int64_t>(x.rank()), sizes));
  computation.obstacle = concat("gives the size ", wanted, " to a dimension that has ", counted(present, "element"));
}

/// On CPUs and GPUs, the default is Philox.
void drawBits(Ruled op) {
  const std::string algorithm = keywordIn(op.attributes.op(), "rng_algorithm", {});
  if (hasWord("DEFAULT PHILOX", algorithm)) kernels::drawPhilox(op);
}

void pad(Ruled op) { kernels::padWith(op, op.operand(1)); }

// Ops with bodies. When constants are folded, they have none.

template <void (&Kernel)(const RuledOp&, ElementBody&)>
void withBody(Ruled op) {
  if (!op.computation.bodies.empty()) Kernel(op, *op.computation.bodies[0]);
}

void reduce(const RuledOp& op, ElementBody& body) {
  const size_t count = op.resultElements.size();
  if (op.operandCount() != 2 * count) return;
  std::vector<Tensor> inputs = op.operandsLikeResults(0);
  std::vector<Tensor> starts = op.operandsLikeResults(count);
  op.give(op.details.kind == RuleKind::Window
              ? kernels::reduceWindows(op, std::move(inputs), std::move(starts), body)
              : kernels::reduce(op.computation, std::move(inputs), std::move(starts), op.workedDimensions(), body));
}

void mapBody(const RuledOp& op, ElementBody& body) {
  std::vector<Tensor> arguments;
  for (size_t i = 0; i < op.operandCount(); ++i) arguments.push_back(op.operand(i).flattened());
  if (const auto results = body.apply(countOf(op.resultShape()), arguments)) op.give(*results);
}

void selectAndScatter(Ruled op) {
  const auto& bodies = op.computation.bodies;
  if (bodies.size() == 2) kernels::selectAndScatter(op, *bodies[0], *bodies[1]);
}

void topK(Ruled op) {
  op.give(kernels::keepBest(op.computation, op.operand(0), op.resultShape(), op.attributes.integer("largest") != 0));
}

// Linear algebra

void cholesky(Ruled op) { kernels::cholesky(op, op.attributes.flag("lower")); }

void solve(Ruled op) {
  const OpRule& attributes = op.attributes;
  const std::string transposition = keywordIn(attributes.op(), "transpose_a", "transpose_a");
  kernels::solve(op, {attributes.flag("left_side"), attributes.flag("lower"), attributes.flag("unit_diagonal"),
                      hasWord("TRANSPOSE ADJOINT", transposition), transposition == "ADJOINT"});
}

void fft(Ruled op) {
  const bool isInverse = keywordIn(op.attributes.op(), "fft_type", "fft_type").starts_with('I');
  if (const auto lengths = op.attributes.argument("fft_length"))
    kernels::fourierTransform(op, lengths->values, isInverse);
}

struct KernelRow {
  /// With spaces between them.
  std::string_view names;
  OpKernel kernel;
  void (*execute)(Activation& run) = nullptr;
};

constexpr KernelRow kKernels[] = {
    {"reduce_precision", reducePrecision},
    {"bitcast_convert", castBits},
    {"iota dynamic_iota", byRule<iota>},
    {"rng_bit_generator", byRule<drawBits>},
    {"constant_like", byRule<constantLike>},
    {"get_dimension_size", byRule<dimensionSize>},
    {"set_dimension_size", setDimensionSize},
    {"broadcast broadcast_in_dim dynamic_broadcast_in_dim transpose", byRule<kernels::align>},
    {"reshape dynamic_reshape", byRule<kernels::keepOrder>},
    {"reverse", byRule<kernels::reverseAlong>},
    {"slice dynamic_slice real_dynamic_slice", byRule<kernels::cut>},
    {"dynamic_update_slice", byRule<kernels::update>},
    {"pad dynamic_pad", byRule<pad>},
    {"concatenate", byRule<kernels::join>},
    {"gather dynamic_gather torch_index_select", byRule<kernels::gather>},
    {"scatter", byRule<withBody<kernels::scatter>>},
    {"dot dot_general ragged_dot einsum unary_einsum convolution dynamic_conv", byRule<kernels::multiply>},
    {"reduce reduce_window", byRule<withBody<reduce>>},
    {"select_and_scatter", byRule<selectAndScatter>},
    {"map", byRule<withBody<mapBody>>},
    {"sort", byRule<withBody<kernels::sort>>},
    {"top_k topk", byRule<topK>},
    {"cholesky", byRule<cholesky>},
    {"triangular_solve", byRule<solve>},
    {"fft", byRule<fft>},
    {"batch_norm_inference", byRule<normalizeAsGiven>},
    {"batch_norm_training", byRule<normalize>},
    {"batch_norm_grad", byRule<normalizeBackward>},
    {"tuple", nullptr, makeTuple},
    {"get_tuple_element", nullptr, takeFromTuple},
    {"create_token after_all", nullptr, makeToken},
    {"optimization_barrier opt_barrier copy domain", nullptr, handOn},
    {"add_dependency", nullptr, [](Activation& run) { run.give(run.operand(0)); }},
    {"custom_call", nullptr, callTarget},
};

}  // namespace

void addKernel(OpDefinition& op) {
  const std::string name = plainNameOf(op.name);
  const bool isFunction = Calculator::knows(name) || hasWord(kFormulas, name);
  if (isFunction || hasWord("reduce_precision bitcast_convert", name)) op.traits = op.traits | Trait::Elementwise;
  if (isFunction) op.kernel = eachElement;
  if (op.name.starts_with("chlo.") && name.starts_with(kBroadcasting)) op.kernel = byRule<eachBroadcastElement>;
  for (const KernelRow& row : kKernels) {
    if (!hasWord(row.names, name)) continue;
    op.kernel = row.kernel;
    op.execute = row.execute;
  }
}

}  // namespace irpad::stablehlo
