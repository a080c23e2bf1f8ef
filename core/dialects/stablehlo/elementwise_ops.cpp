// The ops that work out each element from the elements in the same place.

#include "dialects/quant/quant_types.h"
#include "dialects/stablehlo/definitions.h"

namespace irpad::stablehlo {
namespace {

using constraints::recordOf;

constexpr std::string_view kUnarySyntax = "$operand attr-dict `:` custom<OneType>(type(operands), type(results))";
constexpr std::string_view kCastSyntax = "$operand attr-dict `:` functional-type(operands, results)";

constexpr const Constraint* kInexact = &tensor < Floats | Complexes | Quantized > ;
constexpr const Constraint* kReal = &tensor < Floats | Quantized > ;
constexpr const Constraint* kBits = &tensor < Booleans | Integers > ;
constexpr const Constraint* kSignedNumbers = &tensor < Signed | Floats | Complexes | Quantized > ;
constexpr Constraint kComplexPart{
    "'f32' or 'f64'", [](FloatType type) { return type.format().name == "f32" || type.width() == 64; }, "f32 or f64"};

void givesRealPart(OpVerifier& verifier, const Operation& op) {
  needElements(verifier, op, op.result(0), realPartOf(op.operand(0).type()), "the real type of its operand's elements");
}

void keepsExpressedType(OpVerifier& verifier, const Operation& op) {
  const Type given = expressedElementOf(op.operand(0).type());
  const Type made = expressedElementOf(op.result(0).type());
  if (given == made) return;
  verifier.error("quantization-mismatch"_code, op, rangeOf(op.result(0)))
      << "needs its operand and its result to stand for the same floats, but has " << given << " and " << made;
}

void keepsComplexOrReal(OpVerifier& verifier, const Operation& op) {
  const auto isComplex = [](const Value& value) { return classOfElements(value.type()) == Complexes; };
  if (isComplex(op.operand(0)) == isComplex(op.result(0))) return;
  verifier.error("element-mismatch"_code, op, rangeOf(op.result(0)))
      << "needs its operand and its result both to hold complex numbers, or neither";
}

int64_t bitsOfElements(Type type) {
  if (const auto quantized = quant::QuantizedType::elementOf(type)) return quantized.storageWidth();
  return scalarWidth(realPartOf(type)) * (elementTypeOrSelf(type).isa<ComplexType>() ? 2 : 1);
}

void bitcastRule(OpRule& rule) {
  if (rule.operandCount() != 1 || rule.resultCount() != 1) return;
  const int64_t from = bitsOfElements(rule.originOf(0).value->type());
  const int64_t to = bitsOfElements(rule.originOf(1).value->type());
  // Between elements of one width, StableHLO compares only the dimensions that both tensors have.
  const size_t shared = std::min(rule.operand(0).rank(), rule.writtenResult(0).rank());
  if (from == to &&
      haveCompatibleShapes(rule.operand(0).sizes().first(shared), rule.writtenResult(0).sizes().first(shared))) {
    rule.tolerate(ShapeFaults::Result);
  }
  families::reinterpret(rule, from, to);
}

void defineUnaryOps(Ops& ops) {
  const auto unary = [&](std::string_view name, const Constraint* type) -> OpDefinition& {
    return ops.add({.name = name,
                    .traits = Trait::Pure,
                    .operands = {{"operand", type}},
                    .results = {{"result", type}},
                    .syntax = kUnarySyntax,
                    .checks = {sameElementsAndBounds},
                    .dimensions = sameShapes});
  };
  const auto approximate = [&](std::string_view name) {
    unary(name, kInexact).attributes = {
        {"result_accuracy", &recordOf<kinds::kAccuracy>, kOptional,
         "#stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>"}};
  };
  for (const std::string_view name : {"cbrt", "cosine", "exponential", "exponential_minus_one", "log", "log_plus_one",
                                      "logistic", "rsqrt", "sine", "sqrt", "tan", "tanh"}) {
    approximate(ops.keep(concat("stablehlo.", name)));
  }
  unary("stablehlo.ceil", kReal);
  unary("stablehlo.floor", kReal);
  unary("stablehlo.round_nearest_afz", kReal);
  unary("stablehlo.round_nearest_even", kReal);
  unary("stablehlo.count_leading_zeros", &tensor<Integers>);
  unary("stablehlo.popcnt", &tensor<Integers>);
  unary("stablehlo.not", kBits);
  unary("stablehlo.negate", &tensor<Numbers>);
  unary("stablehlo.sign", kSignedNumbers);

  OpDefinition& rounding = unary("stablehlo.reduce_precision", kReal);
  rounding.attributes = {{"exponent_bits", &constraints::allOf<constraints::kI32Attr, constraints::atLeast<1>>},
                         {"mantissa_bits", &constraints::allOf<constraints::kI32Attr, constraints::atLeast<0>>}};
  rounding.syntax =
      "$operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits) attr-dict `:` "
      "custom<OneType>(type(operands), type(results))";

  const auto cast = [&](std::string_view name, const Constraint* from, const Constraint* to,
                        std::vector<OpCheck> checks) -> OpDefinition& {
    OpDefinition& op = unary(name, from);
    op.results[0].constraint = to;
    op.checks = std::move(checks);
    return op;
  };
  constexpr const Constraint* kUnquantized = &tensor < Booleans | Integers | Floats | Complexes > ;
  cast("stablehlo.abs", kSignedNumbers, &tensor < Signed | Floats | Quantized >, {givesRealPart});
  cast("stablehlo.real", &tensor < Floats | Complexes >, &tensor<Floats>, {givesRealPart});
  cast("stablehlo.imag", &tensor < Floats | Complexes >, &tensor<Floats>, {givesRealPart});
  cast("stablehlo.convert", kUnquantized, kUnquantized, {});
  cast("stablehlo.is_finite", kReal, &tensor<Booleans>, {});
  cast("stablehlo.uniform_quantize", &tensor < Floats | Quantized | PerAxis >, &tensor < Quantized | PerAxis >,
       {keepsExpressedType});
  cast("stablehlo.uniform_dequantize", &tensor < Quantized | PerAxis >, &tensor<Floats>, {keepsExpressedType});
  OpDefinition& bitcast = cast("stablehlo.bitcast_convert", kAnyTensor, kAnyTensor, {keepsComplexOrReal});
  bitcast.syntax = kCastSyntax;
  bitcast.dimensions = bitcastRule;
}

void defineBinaryOps(Ops& ops) {
  const auto binary = [&](std::string_view name, const Constraint* type, Trait traits = Trait::None) -> OpDefinition& {
    return ops.add({.name = name,
                    .traits = Trait::Pure | traits,
                    .operands = {{"lhs", type}, {"rhs", type}},
                    .results = {{"result", type}},
                    .syntax = "$lhs `,` $rhs attr-dict `:` custom<OneType>(type(operands), type(results))",
                    .checks = {sameElementsAndBounds},
                    .dimensions = sameShapes});
  };
  constexpr Trait kEitherWay = Trait::Commutative;
  binary("stablehlo.add", kAnyTensor, kEitherWay).checks = {checkQuantizedSum};
  binary("stablehlo.subtract", &tensor<Numbers>);
  binary("stablehlo.multiply", kPlainTensor, kEitherWay);
  binary("stablehlo.divide", &tensor<Numbers>);
  binary("stablehlo.remainder", &tensor<Numbers>);
  binary("stablehlo.power", &tensor<Numbers>);
  binary("stablehlo.maximum", kPlainTensor, kEitherWay);
  binary("stablehlo.minimum", kPlainTensor, kEitherWay);
  binary("stablehlo.atan2", kInexact);
  binary("stablehlo.and", kBits, kEitherWay);
  binary("stablehlo.or", kBits, kEitherWay);
  binary("stablehlo.xor", kBits, kEitherWay);
  binary("stablehlo.shift_left", &tensor<Integers>);
  binary("stablehlo.shift_right_arithmetic", &tensor<Integers>);
  binary("stablehlo.shift_right_logical", &tensor<Integers>);

  OpDefinition& complex =
      binary("stablehlo.complex", &constraints::containerOf<constraints::kRankedTensor, kComplexPart>);
  complex.results[0].constraint = &tensor<Complexes>;
  complex.syntax = "$lhs `,` $rhs attr-dict `:` custom<ComplexType>(type(operands), type(results))";
  complex.checks = {operandsHaveSameElements, givesComplex};
}

}  // namespace

void defineElementwiseOps(Ops& ops) {
  defineUnaryOps(ops);
  defineBinaryOps(ops);
  ops.add({
      .name = "stablehlo.compare",
      .traits = Trait::Pure,
      .operands = {{"lhs", kPlainTensor}, {"rhs", kPlainTensor}},
      .results = {{"result", &tensor<Booleans>}},
      .attributes = {{"comparison_direction", &recordOf<kinds::kDirection>},
                     {"compare_type", &recordOf<kinds::kComparisonType>, kOptional}},
      .syntax = "$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)? attr-dict `:` functional-type(operands, "
                "results)",
      .checks = {operandsHaveSameElements},
      .dimensions = sameShapes,
  });
  ops.add({
      .name = "stablehlo.select",
      .traits = Trait::Pure,
      .operands = {{"pred", &tensor<Booleans>}, {"on_true", kPlainTensor}, {"on_false", kPlainTensor}},
      .results = {{"result", kPlainTensor}},
      .syntax = "$pred `,` $on_true `,` $on_false attr-dict `:` custom<SelectType>(type(operands), type(results))",
      .checks = {checkChoices},
      .dimensions = [](OpRule& rule) { families::elementwiseOrScalar(rule, 0b001); },
  });
  ops.add({
      .name = "stablehlo.clamp",
      .traits = Trait::Pure,
      .operands = {{"min", kPlainTensor}, {"operand", kPlainTensor}, {"max", kPlainTensor}},
      .results = {{"result", kPlainTensor}},
      .syntax = "$min `,` $operand `,` $max attr-dict `:` custom<OneType>(type(operands), type(results))",
      .checks = {sameElements},
      .dimensions = [](OpRule& rule) { families::elementwiseOrScalar(rule, 0b101); },
  });
}

}  // namespace irpad::stablehlo
