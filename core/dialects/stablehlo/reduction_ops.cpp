// The ops that combine or order elements, most of them as a body says.

#include "dialects/stablehlo/definitions.h"

namespace irpad::stablehlo {
namespace {

constexpr ValueDefinition kInputs{"inputs", kPlainTensor, Arity::Variadic};
constexpr ValueDefinition kResultTensors{"results", kPlainTensor, Arity::Variadic};

void checkReduce(OpVerifier& verifier, const Operation& op) {
  const std::vector<int64_t> reduced = integersIn(op.attribute("dimensions"));
  const Shape shape = op.operand(0).type().cast<ShapedType>().shape();
  std::vector<int64_t> kept;
  for (int64_t i = 0; i < std::min<int64_t>(std::ssize(shape), kMaxRank); ++i) {
    if (std::ranges::count(reduced, i) == 0) kept.push_back(shape[i]);
  }
  if (needReducer(verifier, op, 0, operandGroup(op, 0), operandGroup(op, 1), Starts::Values, kept))
    needResultsLike(verifier, op, 0);
}

void checkReduceWindow(OpVerifier& verifier, const Operation& op) {
  const std::vector<int64_t> window = integersIn(op.attribute("window_dimensions"));
  if (needReducer(verifier, op, 0, operandGroup(op, 0), operandGroup(op, 1), Starts::Values, window))
    needResultsLike(verifier, op, 0);
}

/// Nothing after a fault.
std::optional<std::vector<families::Window>> windowsIn(OpRule& rule) {
  using families::Window;
  std::vector<Window> windows(rule.operand(0).rank(), {.mayNotFit = true});
  const bool isSound = families::needOneEach(rule, listIn(rule, "window_dimensions")) &&
                       readWindowPart(rule, windows, "window_dimensions", &Window::size) &&
                       readWindowPart(rule, windows, "window_strides", &Window::stride) &&
                       readWindowPadding(rule, windows);
  return isSound ? std::optional(std::move(windows)) : std::nullopt;
}

void reduceWindowRule(OpRule& rule) {
  auto windows = windowsIn(rule);
  if (windows && readWindowPart(rule, *windows, "base_dilations", &families::Window::inputDilation) &&
      readWindowPart(rule, *windows, "window_dilations", &families::Window::dilation)) {
    families::pool(rule, *windows, {0, std::max<size_t>(rule.operandCount() / 2, 1)});
  }
}

/// The body takes two elements of each of the `inputs`, and answers true or false.
bool needComparison(OpVerifier& verifier, const Operation& op, std::span<OpOperand> inputs) {
  const auto isOfItsInput = [&](const BlockArgument* argument) {
    return needScalar(verifier, op, *argument, elementTypeOrSelf(inputs[argument->index() / 2].type()));
  };
  return needArity(verifier, op, 0, 2 * inputs.size(), 1) &&
         std::ranges::all_of(argumentsOf(op.region(0)), isOfItsInput) &&
         needScalar(verifier, op, returnedBy(op.region(0))[0], IntegerType::get(op.context(), 1));
}

void checkSelectAndScatter(OpVerifier& verifier, const Operation& op) {
  const std::span<OpOperand> operands = op.operands();
  const bool areFloats = classOfElements(operands[0].type()) == Floats && classOfElements(operands[1].type()) == Floats;
  if (needComparison(verifier, op, operands.first(1)) &&
      (areFloats || needSameElements(verifier, op, operands[0], operands[1])) &&
      needReducer(verifier, op, 1, operands.subspan(1, 1), operands.last(1), Starts::Values)) {
    needResultsLike(verifier, op, 1);
  }
}

void sortRule(OpRule& rule) {
  RuleArgument sorted = listIn(rule, "dimension");
  const auto dimension =
      rule.operand(0).hasRank() ? families::needOneAxis(rule, sorted, rule.operand(0).rank()) : std::nullopt;
  if (dimension) families::reorder(rule, {{*dimension}, sorted.place}, FactorRole::Whole);
}

void checkMap(OpVerifier& verifier, const Operation& op) {
  const Region& body = op.region(0);
  const auto isOfItsInput = [&](const BlockArgument* argument) {
    return needScalar(verifier, op, *argument, elementTypeOrSelf(op.operand(argument->index()).type()));
  };
  if (needArity(verifier, op, 0, op.operands().size(), 1) && std::ranges::all_of(argumentsOf(body), isOfItsInput) &&
      needScalar(verifier, op, returnedBy(body)[0], elementTypeOrSelf(returnedBy(body)[0].type()))) {
    needResultsLike(verifier, op, 0);
  }
}

void mapRule(OpRule& rule) {
  const RuleArgument dimensions = listIn(rule, "dimensions");
  if (families::needOneEach(rule, dimensions) && families::needDimensions(rule, dimensions, 0) &&
      families::needAscending(rule, dimensions)) {
    families::elementwise(rule);
  }
}

void defineBatchNorms(Ops& ops) {
  constexpr const Constraint* kBatch = &tensor < Floats | Quantized > ;
  constexpr const Constraint *kByFeature = &tensorOfRank < Floats | Quantized, 1 > ;
  const std::vector<AttributeDefinition> attributes{{"epsilon", &constraints::kF32Attr},
                                                    {"feature_index", &kDimensionNumber}};
  ops.add({
      .name = "stablehlo.batch_norm_inference",
      .traits = Trait::Pure,
      .operands = {{"operand", kBatch},
                   {"scale", kByFeature},
                   {"offset", kByFeature},
                   {"mean", kByFeature},
                   {"variance", kByFeature}},
      .results = {{"result", kBatch}},
      .attributes = attributes,
      .checks = {sameElements},
      .dimensions =
          [](OpRule& rule) {
            families::normalize(rule, listIn(rule, "feature_index"), "TffffT", FactorRole::Parallel);
          },
  });
  ops.add({
      .name = "stablehlo.batch_norm_training",
      .traits = Trait::Pure,
      .operands = {{"operand", kBatch}, {"scale", kByFeature}, {"offset", kByFeature}},
      .results = {{"output", kBatch}, {"batch_mean", kByFeature}, {"batch_var", kByFeature}},
      .attributes = attributes,
      .checks = {sameElements},
      .nameResults = nameResultsAsDefined,
      .dimensions =
          [](OpRule& rule) { families::normalize(rule, listIn(rule, "feature_index"), "TffTff", FactorRole::Whole); },
  });
  ops.add({
      .name = "stablehlo.batch_norm_grad",
      .traits = Trait::Pure,
      .operands = {{"operand", kBatch},
                   {"scale", kByFeature},
                   {"mean", kByFeature},
                   {"variance", kByFeature},
                   {"grad_output", kBatch}},
      .results = {{"grad_operand", kBatch}, {"grad_scale", kByFeature}, {"grad_offset", kByFeature}},
      .attributes = attributes,
      .checks = {sameElements},
      .nameResults = nameResultsAsDefined,
      .dimensions =
          [](OpRule& rule) { families::normalize(rule, listIn(rule, "feature_index"), "TfffTTff", FactorRole::Whole); },
  });
}

}  // namespace

void defineReductionOps(Ops& ops) {
  defineBatchNorms(ops);
  constexpr ValueDefinition kStarts{"init_values", kPlainTensor, Arity::Variadic};
  ops.add({
      .name = "stablehlo.reduce",
      .traits = Trait::PureIfBodyIs,
      .operands = {kInputs, kStarts},
      .results = {kResultTensors},
      .attributes = {{"dimensions", kList}},
      .regions = {{"body"}},
      .read = readReduce,
      .write = writeReduce,
      .checks = {hasOperands, checkReduce},
      .dimensions =
          [](OpRule& rule) {
            families::reduceTogether(rule, listIn(rule, "dimensions"), {0, rule.operandCount() / 2});
          },
  });
  ops.add({
      .name = "stablehlo.reduce_window",
      .traits = Trait::PureIfBodyIs,
      .operands = {kInputs, kStarts},
      .results = {kResultTensors},
      .attributes = {{"window_dimensions", kList},
                     {"window_strides", kList, kOptional},
                     {"base_dilations", kList, kOptional},
                     {"window_dilations", kList, kOptional},
                     {"padding", &kI64Elements, kOptional}},
      .regions = {{"body"}},
      .checks = {hasOperands, checkReduceWindow},
      .dimensions = reduceWindowRule,
  });
  ops.add({
      .name = "stablehlo.select_and_scatter",
      .traits = Trait::PureIfBodyIs,
      .operands = {{"operand", kPlainTensor}, {"source", kPlainTensor}, {"init_value", kPlainTensor}},
      .results = {{"result", kPlainTensor}},
      .attributes = {{"window_dimensions", kList, kOptional},
                     {"window_strides", kList, kOptional},
                     {"padding", &kI64Elements, kOptional}},
      .regions = {{"select"}, {"scatter"}},
      .checks = {checkSelectAndScatter},
      .dimensions =
          [](OpRule& rule) {
            if (const auto windows = windowsIn(rule)) families::unpool(rule, *windows);
          },
  });
  ops.add({
      .name = "stablehlo.sort",
      .traits = Trait::PureIfBodyIs,
      .operands = {kInputs},
      .results = {kResultTensors},
      .attributes = {{"dimension", &constraints::kI64Attr, kOptional, "-1 : i64"}, flag("is_stable")},
      .regions = {{"comparator"}},
      .checks = {hasOperands, eachKeepsElements,
                 [](OpVerifier& verifier, const Operation& op) { needComparison(verifier, op, op.operands()); }},
      .dimensions = sortRule,
  });
  ops.add({
      .name = "stablehlo.map",
      .traits = Trait::PureIfBodyIs,
      .operands = {kInputs},
      .results = {{"result", kPlainTensor}},
      .attributes = {{"dimensions", kList}},
      .regions = {{"computation"}},
      .checks = {hasOperands, checkMap},
      .dimensions = mapRule,
  });
}

}  // namespace irpad::stablehlo
