// Dots, convolutions and the rest of linear algebra.

#include "dialects/quant/quant_types.h"
#include "dialects/stablehlo/definitions.h"

namespace irpad::stablehlo {
namespace {

using constraints::recordOf;

constexpr AttributeDefinition kPrecisionAttribute{"precision_config", &kPrecisionList, kOptional};
constexpr std::string_view kDotNumbers = "dot_dimension_numbers";
constexpr std::string_view kLayouts = "dimension_numbers";

void dotRule(OpRule& rule) {
  if (rule.needRankAtMost(0, 2) && rule.needRankAtMost(1, 2)) families::matrixProduct(rule, {.takesVectors = true});
}

void dotGeneralRule(OpRule& rule) {
  if (const RecordAttr numbers = RecordAttr::of(rule.attribute(kDotNumbers), schemas::kDot)) {
    families::contract(rule, contractionIn(numbers, kDotNumbers));
  }
}

void checkAlgorithm(OpVerifier& verifier, const Operation& op) {
  const auto precisions = op.attribute<ArrayAttr>("precision_config");
  const auto isDefault = [](Attribute precision) { return precision.cast<RecordAttr>().keyword() == "DEFAULT"; };
  if (!op.attribute("algorithm") || !precisions || std::ranges::all_of(precisions.elements(), isDefault)) return;
  verifier.error("dot-algorithm"_code, op, "precision_config") << "has an algorithm, so its precisions must be DEFAULT";
}

void checkQuantizedDot(OpVerifier& verifier, const Operation& op) {
  if (!needQuantizedProduct(verifier, op)) return;
  const Typed rhs = op.operands()[1];
  const auto perAxis = rhs.element().dyn_cast<quant::UniformQuantizedPerAxisType>();
  const bool isCentred = perAxis ? std::ranges::count(perAxis.zeroPoints(), 0) == std::ssize(perAxis.zeroPoints())
                                 : rhs.element().cast<quant::UniformQuantizedType>().zeroPoint() == 0;
  if (isCentred &&
      (!perAxis || std::ranges::count(op.attribute<RecordAttr>(kDotNumbers).integers(RhsSummed), perAxis.axis()) == 0))
    return;
  verifier.error("quantization-mismatch"_code, op, rhs.range())
      << "needs " << rhs.name(verifier)
      << (isCentred ? " to have its scales along a dimension that is not summed over" : " to have a zero point of 0");
}

void checkConvolution(OpVerifier& verifier, const Operation& op) {
  if (integerOf(op, "feature_group_count") > 1 && integerOf(op, "batch_group_count") > 1) {
    verifier.error("attribute-constraint"_code, op, "batch_group_count")
        << "can cut its features or its batch into groups, but not both";
  } else if (needQuantizedProduct(verifier, op)) {
    const auto numbers = op.attribute<RecordAttr>(kLayouts);
    constexpr std::string_view kWhy = "its output features";
    if (needQuantizedAxis(verifier, op, op.operands()[1], numbers.integer(KernelOutputs), kWhy)) {
      needQuantizedAxis(verifier, op, op.result(0), numbers.integer(OutputFeatures), kWhy);
    }
  } else if (!verifier.hasReported(op, Severity::Error)) {
    needSameElements(verifier, op, op.operands()[0], op.operands()[1]);
  }
}

/// Nothing after a fault. Each of the three tensors has three fields: two single dimensions, and its spatial ones.
std::optional<families::Convolution> convolutionIn(OpRule& rule) {
  const RecordAttr numbers = RecordAttr::of(rule.attribute(kLayouts), schemas::kConvolution);
  if (!numbers || !rule.needRankAtLeast(0, 2) || !families::needOneRank(rule, {0, 2})) return std::nullopt;
  const int64_t rank = rule.operand(0).rank();
  families::Convolution convolution{.windows = std::vector<families::Window>(rank - 2, {.mayNotFit = true}),
                                    .groups = std::max<int64_t>(rule.integer("feature_group_count").value_or(1), 1),
                                    .batchGroups = rule.integer("batch_group_count").value_or(1)};
  for (const size_t tensor : {size_t{0}, size_t{1}, rule.operandCount()}) {
    const size_t first = 3 * convolution.layouts.size();
    const RuleArgument spatial = fieldIn(numbers, kLayouts, first + 2);
    if (!rule.needLength(spatial, rank - 2, concat("as its tensors have ", counted(rank, "dimension"))))
      return std::nullopt;
    families::AxisSet taken;
    for (size_t field = first; field < first + 3; ++field) {
      if (!families::needDimensions(rule, fieldIn(numbers, kLayouts, field), tensor, rank, taken)) return std::nullopt;
    }
    convolution.layouts.push_back({numbers.integer(first), numbers.integer(first + 1), spatial.values});
  }
  // A kernel names its input features first.
  std::swap(convolution.layouts[1].batch, convolution.layouts[1].channels);
  for (const int64_t dimension : convolution.layouts[1].spatial) {
    if (rule.size(1, dimension) == 0)
      rule.fail(ShapeFaults::Clash, {1, dimension}) << "cannot slide a kernel that is empty";
  }
  const RuleArgument reversal = listIn(rule, "window_reversal");
  using families::Window;
  const bool isSound =
      (reversal.size() == 0 || rule.needLength(reversal, rank - 2, "one for each dimension of the window")) &&
      readWindowPart(rule, convolution.windows, "window_strides", &Window::stride) &&
      readWindowPart(rule, convolution.windows, "lhs_dilation", &Window::inputDilation) &&
      readWindowPart(rule, convolution.windows, "rhs_dilation", &Window::dilation);
  for (int64_t i = 0; isSound && i < reversal.size(); ++i) convolution.windows[i].isReversed = reversal[i] != 0;
  return isSound ? std::optional(std::move(convolution)) : std::nullopt;
}

void convolutionRule(OpRule& rule) {
  std::optional<families::Convolution> convolution = convolutionIn(rule);
  if (convolution && readWindowPadding(rule, convolution->windows)) families::convolution(rule, *convolution);
}

void dynamicConvolutionRule(OpRule& rule) {
  std::optional<families::Convolution> convolution = convolutionIn(rule);
  if (!convolution || !rule.needRank(2, 2)) return;
  rule.join(rule.newFactor(FactorRole::Whole, std::ssize(convolution->windows)), 2, 0);
  rule.join(rule.newFactor(FactorRole::Whole, 2), 2, 1);
  const std::optional<RuleArgument> amounts = rule.argumentIn(2);
  if (!amounts || rule.fault()) return;
  for (size_t i = 0; i < convolution->windows.size(); ++i) {
    convolution->windows[i].before = (*amounts)[2 * i];
    convolution->windows[i].after = (*amounts)[2 * i + 1];
  }
  families::convolution(rule, *convolution);
}

void einsumRule(OpRule& rule) { families::einsum(rule, rule.text("einsum_config"), {.attribute = "einsum_config"}); }

void checkTranspose(OpVerifier& verifier, const Operation& op) {
  if (op.attribute<RecordAttr>("transpose_a").keyword() != "TRANSPOSE_INVALID") return;
  verifier.error("attribute-constraint"_code, op, "transpose_a")
      << "needs 'transpose_a' to be NO_TRANSPOSE, TRANSPOSE or ADJOINT";
}

families::Spectrum spectrumOf(Attribute type) {
  const RecordAttr record = RecordAttr::of(type, schemas::kFftType);
  const std::string_view keyword = record ? record.keyword() : "";
  return keyword == "RFFT"    ? families::Spectrum::OfReal
         : keyword == "IRFFT" ? families::Spectrum::ToReal
                              : families::Spectrum::Complex;
}

void checkFft(OpVerifier& verifier, const Operation& op) {
  const size_t lengths = integersIn(op.attribute("fft_length")).size();
  if (lengths < 1 || lengths > 3) {
    verifier.error("attribute-constraint"_code, op, "fft_length")
        << "transforms 1 to 3 dimensions, but has " << counted(static_cast<int64_t>(lengths), "length");
    return;
  }
  const families::Spectrum spectrum = spectrumOf(op.attribute("fft_type"));
  const Type written = realPartOf(op.operand(0).type());
  const Type real = scalarWidth(written) == 64 ? written : FloatType::named(op.context(), "f32");
  const Type complex = ComplexType::get(op.context(), real);
  constexpr std::string_view kWhy = "for this kind of transform";
  if (needElements(verifier, op, op.operands()[0], spectrum == families::Spectrum::OfReal ? real : complex, kWhy)) {
    needElements(verifier, op, op.result(0), spectrum == families::Spectrum::ToReal ? real : complex, kWhy);
  }
}

void defineDots(Ops& ops) {
  ops.add({
      .name = "stablehlo.dot",
      .traits = Trait::Pure,
      .operands = {{"lhs", kPlainTensor}, {"rhs", kAnyTensor}},
      .results = {{"result", kAnyTensor}},
      .attributes = {kPrecisionAttribute},
      .syntax =
          "$lhs `,` $rhs (`,` `precision` `=` $precision_config^)? attr-dict `:` functional-type(operands, results)",
      .checks = {checkPrecisions},
      .dimensions = dotRule,
  });
  ops.add({
      .name = "stablehlo.dot_general",
      .traits = Trait::Pure,
      .operands = {{"lhs", kPlainTensor}, {"rhs", kAnyTensor}},
      .results = {{"result", kAnyTensor}},
      .attributes = {{kDotNumbers, &recordOf<kinds::kDot>},
                     kPrecisionAttribute,
                     {"algorithm", &recordOf<kinds::kAlgorithm>, kOptional}},
      .syntax =
          "$lhs `,` $rhs `,` custom<DotDimensions>($dot_dimension_numbers) (`,` `precision` `=` $precision_config^)? "
          "(`,` `algorithm` `=` $algorithm^)? attr-dict `:` functional-type(operands, results)",
      .checks = {checkPrecisions, checkAlgorithm, checkQuantizedDot},
      .dimensions = dotGeneralRule,
  });
  OpDefinition einsum{
      .name = "stablehlo.einsum",
      .traits = Trait::Pure,
      .operands = {{"lhs", kPlainTensor}, {"rhs", kPlainTensor}},
      .results = {{"result", kPlainTensor}},
      .attributes = {{"einsum_config", &constraints::kBareString}},
      .syntax = "$lhs `,` $rhs `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)",
      .dimensions = einsumRule,
      .toleratedShapes = ShapeFaults::All,
  };
  ops.add(einsum);
  einsum.name = "stablehlo.unary_einsum";
  einsum.operands = {{"operand", kPlainTensor}};
  einsum.syntax = "$operand `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)";
  ops.add(einsum);
}

void defineConvolutions(Ops& ops) {
  const std::vector<AttributeDefinition> attributes{
      {"window_strides", kList, kOptional},       {"lhs_dilation", kList, kOptional},
      {"rhs_dilation", kList, kOptional},         {"window_reversal", &kBoolList, kOptional},
      {kLayouts, &recordOf<kinds::kConvolution>}, {"feature_group_count", &kPositiveCount},
      {"batch_group_count", &kPositiveCount},     kPrecisionAttribute};
  ops.add({
              .name = "stablehlo.convolution",
              .traits = Trait::Pure,
              .operands = {{"lhs", kPlainTensor}, {"rhs", kAnyTensor}},
              .results = {{"result", kAnyTensor}},
              .attributes = attributes,
              .syntax = "`(` $lhs `,` $rhs `)` `dim_numbers` `=` $dimension_numbers `,` `window` `=` `{` "
                        "custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal) `}` "
                        "attr-dict `:` functional-type(operands, results)",
              .checks = {checkPrecisions, checkConvolution},
              .dimensions = convolutionRule,
          })
      .attributes.push_back({"padding", &kI64Elements, kOptional});
  ops.add({
      .name = "stablehlo.dynamic_conv",
      .traits = Trait::Pure,
      .operands = {{"lhs", kPlainTensor},
                   {"rhs", kPlainTensor},
                   {"padding", &constraints::allOf<staticTensor<Integers>, constraints::ofRank<2>>}},
      .results = {{"result", kPlainTensor}},
      .attributes = attributes,
      .checks = {checkPrecisions, checkConvolution},
      .dimensions = dynamicConvolutionRule,
      .toleratedShapes = ShapeFaults::Result,
  });
}

}  // namespace

void defineProductOps(Ops& ops) {
  defineDots(ops);
  defineConvolutions(ops);
  constexpr const Constraint* kFloatsOrComplex = &tensor < Floats | Complexes > ;
  ops.add({
      .name = "stablehlo.cholesky",
      .traits = Trait::Pure,
      .operands = {{"a", &tensor < Floats | Complexes | Quantized > }},
      .results = {{"result", &tensor < Floats | Complexes | Quantized > }},
      .attributes = {flag("lower")},
      .syntax = "$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<OneType>(type(operands), type(results))",
      .checks = {sameElements},
      .dimensions = [](OpRule& rule) { families::factorize(rule); },
  });
  ops.add({
      .name = "stablehlo.triangular_solve",
      .traits = Trait::Pure,
      .operands = {{"a", kFloatsOrComplex}, {"b", kFloatsOrComplex}},
      .results = {{"result", kFloatsOrComplex}},
      .attributes = {{"left_side", &constraints::kBoolAttr},
                     {"lower", &constraints::kBoolAttr},
                     {"unit_diagonal", &constraints::kBoolAttr},
                     {"transpose_a", &recordOf<kinds::kTranspose>}},
      .checks = {sameElements, checkTranspose},
      .dimensions = [](OpRule& rule) { families::solve(rule, rule.flag("left_side")); },
  });
  ops.add({
      .name = "stablehlo.fft",
      .traits = Trait::Pure,
      .operands = {{"operand", kFloatsOrComplex}},
      .results = {{"result", kFloatsOrComplex}},
      .attributes = {{"fft_type", &recordOf<kinds::kFftType>}, {"fft_length", kList}},
      .syntax = "$operand `,` `type` `=` ` ` $fft_type `,` `length` `=` $fft_length attr-dict `:` "
                "functional-type(operands, results)",
      .checks = {checkFft},
      .dimensions =
          [](OpRule& rule) {
            families::transform(rule, spectrumOf(rule.attribute("fft_type")), listIn(rule, "fft_length"));
          },
  });
}

}  // namespace irpad::stablehlo
