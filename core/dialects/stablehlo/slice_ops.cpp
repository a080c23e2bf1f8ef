// The ops that take parts of a tensor, or put one together from parts.

#include "dialects/stablehlo/definitions.h"

namespace irpad::stablehlo {
namespace {

using constraints::allOf;
using constraints::ofRank;

constexpr ValueDefinition kStartIndices{"start_indices", &tensorOfRank<Integers, 0>, Arity::Variadic};
constexpr Constraint kScatterIndex = constraints::anyOf<constraints::kInteger, constraints::kIndex>;

/// The indices are the last group of operands.
void checkStartIndices(OpVerifier& verifier, const Operation& op) {
  const std::span<OpOperand> indices = operandGroup(op, op.definition()->operands.size() - 1);
  const int64_t rank = op.operand(0).type().cast<ShapedType>().rank();
  if (std::ssize(indices) != rank) {
    verifier.error("operand-count"_code, op)
        << "needs a start index for each of the " << counted(rank, "dimension") << " of "
        << Typed(op.operands()[0]).name(verifier) << ", but has " << indices.size();
    return;
  }
  for (const OpOperand& index : indices) {
    if (!needSameElements(verifier, op, indices[0], index)) return;
  }
}

/// Operands from `first` on each have an element for every dimension. They are what is known of those.
std::optional<std::array<RuleArgument, 3>> listsInOperands(OpRule& rule, size_t first) {
  std::array<RuleArgument, 3> lists;
  for (size_t i = 0; i < lists.size(); ++i) {
    const RuleArgument unknown{std::vector(rule.operand(0).rank(), kUnknownValue), {first + i}};
    lists[i] = rule.argumentIn(first + i).value_or(unknown);
    if (!families::needOneEach(rule, lists[i])) return std::nullopt;
  }
  return lists;
}

void checkLimitsAgainstBounds(OpVerifier& verifier, const Operation& op) {
  const std::vector<int64_t> bounds = boundsOf(op.operand(0).type());
  if (bounds.empty()) return;
  const std::vector<int64_t> limits = integersIn(op.attribute("limit_indices"));
  for (size_t i = 0; i < std::min(bounds.size(), limits.size()); ++i) {
    if (!needWithinBound(verifier, op, op.operands()[0], i, limits[i], bounds[i])) return;
  }
}

void sliceAtRunTime(OpRule& rule) {
  const auto lists = listsInOperands(rule, 1);
  rule.tolerate(ShapeFaults::All);
  if (lists) families::stridedSlice(rule, (*lists)[0], (*lists)[1], (*lists)[2]);
}

void padAtRunTime(OpRule& rule) {
  if (const auto lists = listsInOperands(rule, 2)) families::padAround(rule, (*lists)[0], (*lists)[1], (*lists)[2]);
}

void concatenateRule(OpRule& rule) {
  const RuleArgument dimension = listIn(rule, "dimension");
  if (families::needDimensions(rule, dimension, 0)) families::concatenate(rule, dimension);
}

std::optional<families::Indexing> indexingIn(const OpRule& rule, std::string_view key, const RecordSchema& schema) {
  const RecordAttr numbers = RecordAttr::of(rule.attribute(key), schema);
  if (!numbers) return std::nullopt;
  const auto field = [&](size_t index) { return fieldIn(numbers, key, index); };
  return families::Indexing{field(0), field(1), field(2), field(3), field(4), field(5)};
}

void gatherOfSizes(OpRule& rule, const std::optional<RuleArgument>& sizes) {
  const auto indexing = indexingIn(rule, "dimension_numbers", schemas::kGather);
  if (indexing && sizes) families::gatherSlices(rule, *indexing, *sizes);
}

void scatterRule(OpRule& rule) {
  if (const auto indexing = indexingIn(rule, "scatter_dimension_numbers", schemas::kScatter))
    families::scatterSlices(rule, *indexing);
}

void checkScatter(OpVerifier& verifier, const Operation& op) {
  if (op.operands().size() == 1) {
    verifier.error("operand-count"_code, op) << "needs at least one input, with its updates";
  } else if (needReducer(verifier, op, 0, operandGroup(op, 0), operandGroup(op, 2), Starts::Elements)) {
    needResultsLike(verifier, op, 0);
  }
}

void selectRule(OpRule& rule) {
  const int64_t batch = rule.integer("batch_dims").value_or(0);
  families::gather(rule, listIn(rule, "dim"), batch < 0 ? batch + rule.operand(1).rank() : batch);
}

void defineIndexedOps(Ops& ops) {
  constexpr AttributeDefinition kNumbers{"dimension_numbers", &constraints::recordOf<kinds::kGather>};
  ops.add({
      .name = "stablehlo.gather",
      .traits = Trait::Pure,
      .operands = {{"operand", kPlainTensor}, {"start_indices", &tensor<Integers>}},
      .results = {{"result", kPlainTensor}},
      .attributes = {kNumbers, {"slice_sizes", kList}, flag("indices_are_sorted")},
      .checks = {keepsElements},
      .dimensions = [](OpRule& rule) { gatherOfSizes(rule, listIn(rule, "slice_sizes")); },
  });
  ops.add({
      .name = "stablehlo.dynamic_gather",
      .traits = Trait::Pure,
      .operands = {{"operand", kPlainTensor},
                   {"start_indices", &tensor<Integers>},
                   {"slice_sizes", &allOf<staticTensor<Integers>, ofRank<1>>}},
      .results = {{"result", kPlainTensor}},
      .attributes = {kNumbers, flag("indices_are_sorted")},
      .checks = {keepsElements},
      .dimensions = [](OpRule& rule) { gatherOfSizes(rule, rule.argumentIn(2)); },
  });
  ops.add({
      .name = "stablehlo.scatter",
      .traits = Trait::PureIfBodyIs,
      .operands = {{"inputs", kPlainTensor, Arity::Variadic},
                   {"scatter_indices", &constraints::containerOf<constraints::kRankedTensor, kScatterIndex>},
                   {"updates", kPlainTensor, Arity::Variadic}},
      .results = {{"results", kPlainTensor, Arity::Variadic}},
      .attributes = {{"scatter_dimension_numbers", &constraints::recordOf<kinds::kScatter>},
                     flag("indices_are_sorted"),
                     flag("unique_indices")},
      .regions = {{"update_computation"}},
      .checks = {checkScatter},
      .dimensions = scatterRule,
  });
  ops.add({
      .name = "stablehlo.torch_index_select",
      .traits = Trait::Pure,
      .operands = {{"operand", kPlainTensor}, {"index", kPlainTensor}},
      .results = {{"result", kPlainTensor}},
      .attributes = {{"dim", &constraints::kI64Attr}, {"batch_dims", &constraints::kI64Attr}},
      .dimensions = selectRule,
      .toleratedShapes = ShapeFaults::All,
  });
}

}  // namespace

void defineSliceOps(Ops& ops) {
  defineIndexedOps(ops);
  ops.add({
      .name = "stablehlo.slice",
      .traits = Trait::Pure,
      .operands = {{"operand", kPlainTensor}},
      .results = {{"result", kPlainTensor}},
      .attributes = {{"start_indices", kList}, {"limit_indices", kList}, {"strides", kList}},
      .syntax = "$operand custom<Ranges>($start_indices, $limit_indices, $strides) attr-dict `:` "
                "functional-type(operands, results)",
      .checks = {keepsElements, checkLimitsAgainstBounds},
      .dimensions =
          [](OpRule& rule) {
            families::stridedSlice(rule, listIn(rule, "start_indices"), listIn(rule, "limit_indices"),
                                   listIn(rule, "strides"));
          },
  });
  ops.add({
      .name = "stablehlo.real_dynamic_slice",
      .traits = Trait::Pure,
      .operands = {{"operand", kPlainTensor},
                   {"start_indices", &kIndexVector},
                   {"limit_indices", &kIndexVector, Arity::One, "start_indices"},
                   {"strides", &kIndexVector, Arity::One, "start_indices"}},
      .results = {{"result", kPlainTensor}},
      .syntax = "$operand `,` $start_indices `,` $limit_indices `,` $strides attr-dict `:` functional-type(operands, "
                "results)",
      .checks = {keepsElements},
      .dimensions = sliceAtRunTime,
  });
  ops.add({
      .name = "stablehlo.dynamic_slice",
      .traits = Trait::Pure,
      .operands = {{"operand", kPlainTensor}, kStartIndices},
      .results = {{"result", kPlainTensor}},
      .attributes = {{"slice_sizes", kList}},
      .syntax = "$operand `,` ($start_indices^ `,`)? `sizes` `=` $slice_sizes attr-dict `:` functional-type(operands, "
                "results)",
      .checks = {checkStartIndices, keepsElements},
      .dimensions = [](OpRule& rule) { families::dynamicSlice(rule, listIn(rule, "slice_sizes")); },
  });
  ops.add({
      .name = "stablehlo.dynamic_update_slice",
      .traits = Trait::Pure,
      .operands = {{"operand", kPlainTensor}, {"update", kPlainTensor}, kStartIndices},
      .results = {{"result", kPlainTensor}},
      .syntax = "$operand `,` $update (`,` $start_indices^)? attr-dict `:` functional-type(operands, results)",
      .checks = {checkStartIndices, keepsElements<2>},
      .dimensions = [](OpRule& rule) { families::dynamicUpdate(rule); },
  });
  constexpr ValueDefinition kFiller{"padding_value", &tensorOfRank<Plain, 0>};
  ops.add({
      .name = "stablehlo.pad",
      .traits = Trait::Pure,
      .operands = {{"operand", kPlainTensor}, kFiller},
      .results = {{"result", kPlainTensor}},
      .attributes = {{"edge_padding_low", kList}, {"edge_padding_high", kList}, {"interior_padding", kList}},
      .syntax = "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,` "
                "`interior` `=` $interior_padding attr-dict `:` functional-type(operands, results)",
      .checks = {sameElements},
      .dimensions =
          [](OpRule& rule) {
            families::padAround(rule, listIn(rule, "edge_padding_low"), listIn(rule, "edge_padding_high"),
                                listIn(rule, "interior_padding"));
          },
  });
  ops.add({
      .name = "stablehlo.dynamic_pad",
      .traits = Trait::Pure,
      .operands = {{"operand", kPlainTensor},
                   kFiller,
                   {"edge_padding_low", &kStaticIndexVector},
                   {"edge_padding_high", &kStaticIndexVector, Arity::One, "edge_padding_low"},
                   {"interior_padding", &kStaticIndexVector, Arity::One, "edge_padding_low"}},
      .results = {{"result", kPlainTensor}},
      .syntax = "$operand `,` $padding_value `,` $edge_padding_low `,` $edge_padding_high `,` $interior_padding "
                "attr-dict `:` "
                "functional-type(operands, results)",
      .checks = {keepsElements<2>},
      .dimensions = padAtRunTime,
  });
  ops.add({
      .name = "stablehlo.concatenate",
      .traits = Trait::Pure,
      .operands = {{"inputs", kPlainTensor, Arity::Variadic}},
      .results = {{"result", kPlainTensor}},
      .attributes = {{"dimension", &kDimensionNumber}},
      .syntax = "$inputs `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)",
      .checks = {hasOperands, sameElements},
      .dimensions = concatenateRule,
  });
}

}  // namespace irpad::stablehlo
