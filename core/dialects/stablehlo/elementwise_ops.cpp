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
  families::reinterpret(rule, bitsOfElements(rule.originOf(0).value->type()),
                        bitsOfElements(rule.originOf(1).value->type()));
}

void defineUnaryOps(Ops& ops) {
  const auto unary = [&](std::string_view name, std::string_view summary, const Constraint* type) -> OpDefinition& {
    return ops.add({.name = name,
                    .summary = summary,
                    .traits = Trait::Pure,
                    .operands = {{"operand", type}},
                    .results = {{"result", type}},
                    .syntax = kUnarySyntax,
                    .checks = {sameElementsAndBounds},
                    .dimensions = sameShapes});
  };
  const auto approximate = [&](std::string_view name, std::string_view summary) {
    unary(name, summary, kInexact).attributes = {
        {"result_accuracy", &recordOf<kinds::kAccuracy>, kOptional,
         "#stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>"}};
  };
  approximate("stablehlo.cbrt", "The cube root of each element.");
  approximate("stablehlo.cosine", "The cosine of each element.");
  approximate("stablehlo.exponential", "e to the power of each element.");
  approximate("stablehlo.exponential_minus_one", "exp(x) - 1 of each element, exact also near 0.");
  approximate("stablehlo.log", "The natural logarithm of each element.");
  approximate("stablehlo.log_plus_one", "log(1 + x) of each element, exact also near 0.");
  approximate("stablehlo.logistic", "The sigmoid 1 / (1 + exp(-x)) of each element.");
  approximate("stablehlo.rsqrt", "1 over the square root of each element.");
  approximate("stablehlo.sine", "The sine of each element.");
  approximate("stablehlo.sqrt", "The square root of each element.");
  approximate("stablehlo.tan", "The tangent of each element.");
  approximate("stablehlo.tanh", "The hyperbolic tangent of each element.");
  unary("stablehlo.ceil", "Rounds each element up to a whole number.", kReal);
  unary("stablehlo.floor", "Rounds each element down to a whole number.", kReal);
  unary("stablehlo.round_nearest_afz", "Rounds each element to a whole number, a half away from zero.", kReal);
  unary("stablehlo.round_nearest_even", "Rounds each element to a whole number, a half to the even one.", kReal);
  unary("stablehlo.count_leading_zeros", "How many zero bits each element starts with.", &tensor<Integers>);
  unary("stablehlo.popcnt", "How many bits of each element are set.", &tensor<Integers>);
  unary("stablehlo.not", "Flips the bits of each element.", kBits);
  unary("stablehlo.negate", "Flips the sign of each element.", &tensor<Numbers>);
  unary("stablehlo.sign", "-1, 0 or 1, by the sign of each element.", kSignedNumbers);

  OpDefinition& rounding =
      unary("stablehlo.reduce_precision", "Rounds each element as if to a float with fewer bits.", kReal);
  rounding.attributes = {{"exponent_bits", &constraints::allOf<constraints::kI32Attr, constraints::atLeast<1>>},
                         {"mantissa_bits", &constraints::allOf<constraints::kI32Attr, constraints::atLeast<0>>}};
  rounding.syntax =
      "$operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits) attr-dict `:` "
      "custom<OneType>(type(operands), type(results))";

  const auto cast = [&](std::string_view name, std::string_view summary, const Constraint* from, const Constraint* to,
                        std::vector<OpCheck> checks) -> OpDefinition& {
    OpDefinition& op = unary(name, summary, from);
    op.results[0].constraint = to;
    op.checks = std::move(checks);
    return op;
  };
  constexpr const Constraint* kUnquantized = &tensor < Booleans | Integers | Floats | Complexes > ;
  cast("stablehlo.abs", "The magnitude of each element.", kSignedNumbers, &tensor < Signed | Floats | Quantized >,
       {givesRealPart});
  cast("stablehlo.real", "The real part of each element.", &tensor < Floats | Complexes >, &tensor<Floats>,
       {givesRealPart});
  cast("stablehlo.imag", "The imaginary part of each element.", &tensor < Floats | Complexes >, &tensor<Floats>,
       {givesRealPart});
  cast("stablehlo.convert", "Turns each element into one of the result's type.", kUnquantized, kUnquantized, {});
  cast("stablehlo.is_finite", "Whether each element is neither infinite nor NaN.", kReal, &tensor<Booleans>, {});
  cast("stablehlo.uniform_quantize",
       "Stores each element as an integer, by the scale and zero point of the result's type.",
       &tensor < Floats | Quantized | PerAxis >, &tensor < Quantized | PerAxis >, {keepsExpressedType});
  cast("stablehlo.uniform_dequantize", "Gives the float that each quantized element stands for.",
       &tensor < Quantized | PerAxis >, &tensor<Floats>, {keepsExpressedType});
  OpDefinition& bitcast = cast("stablehlo.bitcast_convert", "Reads the same bits as elements of another type.",
                               kAnyTensor, kAnyTensor, {keepsComplexOrReal});
  bitcast.syntax = kCastSyntax;
  bitcast.dimensions = bitcastRule;
}

void defineBinaryOps(Ops& ops) {
  const auto binary = [&](std::string_view name, std::string_view summary, const Constraint* type,
                          Trait traits = Trait::None) -> OpDefinition& {
    return ops.add({.name = name,
                    .summary = summary,
                    .traits = Trait::Pure | traits,
                    .operands = {{"lhs", type}, {"rhs", type}},
                    .results = {{"result", type}},
                    .syntax = "$lhs `,` $rhs attr-dict `:` custom<OneType>(type(operands), type(results))",
                    .checks = {sameElementsAndBounds},
                    .dimensions = sameShapes});
  };
  constexpr Trait kEitherWay = Trait::Commutative;
  binary("stablehlo.add", "Adds two tensors of one shape, element by element.", kAnyTensor, kEitherWay).checks = {
      checkQuantizedSum};
  binary("stablehlo.subtract", "Subtracts two tensors of one shape, element by element.", &tensor<Numbers>);
  binary("stablehlo.multiply", "Multiplies two tensors of one shape, element by element.", kPlainTensor, kEitherWay);
  binary("stablehlo.divide", "Divides two tensors of one shape, element by element.", &tensor<Numbers>);
  binary("stablehlo.remainder", "What each division leaves over, with the sign of the left operand.", &tensor<Numbers>);
  binary("stablehlo.power", "Raises each element on the left to the one on the right.", &tensor<Numbers>);
  binary("stablehlo.maximum", "The larger of each two elements.", kPlainTensor, kEitherWay);
  binary("stablehlo.minimum", "The smaller of each two elements.", kPlainTensor, kEitherWay);
  binary("stablehlo.atan2", "The angle of each point, whose y is on the left and whose x is on the right.", kInexact);
  binary("stablehlo.and", "The bits that are set in both elements.", kBits, kEitherWay);
  binary("stablehlo.or", "The bits that are set in either element.", kBits, kEitherWay);
  binary("stablehlo.xor", "The bits in which the two elements differ.", kBits, kEitherWay);
  binary("stablehlo.shift_left", "Shifts each element's bits to the left.", &tensor<Integers>);
  binary("stablehlo.shift_right_arithmetic", "Shifts each element's bits to the right, and keeps its sign.",
         &tensor<Integers>);
  binary("stablehlo.shift_right_logical", "Shifts each element's bits to the right, and fills in zeros.",
         &tensor<Integers>);

  OpDefinition& complex = binary("stablehlo.complex", "Makes complex numbers of real and imaginary parts.",
                                 &constraints::containerOf<constraints::kRankedTensor, kComplexPart>);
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
      .summary = "Compares two tensors of one shape, element by element.",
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
      .summary = "Takes each element from the second operand where the first is true, and else from the third.",
      .traits = Trait::Pure,
      .operands = {{"pred", &tensor<Booleans>}, {"on_true", kPlainTensor}, {"on_false", kPlainTensor}},
      .results = {{"result", kPlainTensor}},
      .syntax = "$pred `,` $on_true `,` $on_false attr-dict `:` custom<SelectType>(type(operands), type(results))",
      .checks = {checkChoices},
      .dimensions = [](OpRule& rule) { families::elementwiseOrScalar(rule, 0b001); },
  });
  ops.add({
      .name = "stablehlo.clamp",
      .summary = "Holds each element of the middle operand between the other two.",
      .traits = Trait::Pure,
      .operands = {{"min", kPlainTensor}, {"operand", kPlainTensor}, {"max", kPlainTensor}},
      .results = {{"result", kPlainTensor}},
      .syntax = "$min `,` $operand `,` $max attr-dict `:` custom<OneType>(type(operands), type(results))",
      .checks = {sameElements},
      .dimensions = [](OpRule& rule) { families::elementwiseOrScalar(rule, 0b101); },
  });
}

}  // namespace irpad::stablehlo
