#include "semantics/dimension_lists.h"
#include "semantics/numbered_families.h"

namespace irpad::families {
namespace {

/// The factors of a contraction's two operands, by dimension.
class ContractionFactors {
 public:
  explicit ContractionFactors(DimensionRule& rule, const Contraction& contraction)
      : rule_(rule), contraction_(contraction) {}

  /// `alsoOfRhs` are dimensions of operand 1 that are not free either.
  bool needSound(const RuleArgument& alsoOfRhs = {}) {
    const auto& [batch, summed] = contraction_;
    if (!needPairs(rule_, batch[0], batch[1]) || !needPairs(rule_, summed[0], summed[1])) return false;
    const auto takes = [&](const RuleArgument& list, size_t operand) {
      const PartialShape shape = rule_.operand(operand);
      return shape.hasRank() && needDimensions(rule_, list, operand, shape.rank(), named_[operand]);
    };
    return takes(batch[0], 0) && takes(summed[0], 0) && takes(batch[1], 1) && takes(summed[1], 1) &&
           takes(alsoOfRhs, 1);
  }

  /// Gives the result its dimensions, and answers with the factor of each dimension of operand 0.
  std::vector<Factor> give() {
    std::vector<Factor> ofLhs(rule_.operand(0).rank());
    const auto pair = [&](const std::array<RuleArgument, 2>& lists, int64_t index, FactorRole role) {
      const Factor factor = ofLhs[lists[0][index]] = rule_.factorOf(0, lists[0][index], role);
      rule_.join(factor, 1, lists[1][index]);
      return factor;
    };
    rule_.giveRank();
    for (int64_t i = 0; i < contraction_.batch[0].size(); ++i) {
      rule_.give(pair(contraction_.batch, i, FactorRole::Parallel));
    }
    for (const size_t operand : {0, 1}) {
      for (int64_t dimension = 0; dimension < rule_.operand(operand).rank(); ++dimension) {
        if (named_[operand][dimension]) continue;
        const Factor factor = rule_.factorOf(operand, dimension);
        if (operand == 0) ofLhs[dimension] = factor;
        rule_.give(factor);
      }
    }
    for (int64_t i = 0; i < contraction_.summed[0].size(); ++i) pair(contraction_.summed, i, FactorRole::Reduced);
    return ofLhs;
  }

  bool isFreeInLhs(int64_t dimension) const { return !named_[0][dimension]; }

 private:
  DimensionRule& rule_;
  const Contraction& contraction_;
  std::array<AxisSet, 2> named_;
};

}  // namespace

void reduceTogether(DimensionRule& rule, const RuleArgument& dimensions, Operands inputs) {
  rule.note(RuleKind::Reduction);
  const std::optional<int64_t> rank = needOneRank(rule, inputs);
  if (!rank || !needDimensions(rule, dimensions, inputs.begin)) return;
  for (size_t result = 0; result < rule.resultCount(); ++result) rule.giveRank(result);
  for (int64_t dimension = 0; dimension < *rank; ++dimension) {
    const bool isReduced = placeIn(dimensions, dimension).has_value();
    const Factor factor = rule.newFactor(isReduced ? FactorRole::Reduced : FactorRole::Parallel);
    for (size_t input = inputs.begin; input < endOf(rule, inputs); ++input) rule.join(factor, input, dimension);
    for (size_t result = 0; result < rule.resultCount() && !isReduced; ++result) rule.give(factor, result);
  }
}

void contract(DimensionRule& rule, const Contraction& contraction) {
  rule.note(RuleKind::Product);
  ContractionFactors factors(rule, contraction);
  if (factors.needSound()) factors.give();
}

void contractInGroups(DimensionRule& rule, const Contraction& contraction, const RuleArgument& ragged,
                      const RuleArgument& group) {
  rule.note(RuleKind::Product);
  ContractionFactors factors(rule, contraction);
  if (!factors.needSound(group) || !rule.needLength(ragged, 1, "the dimension that is cut into groups") ||
      !needDimensions(rule, ragged, 0) || !rule.needRankAtLeast(2, 1)) {
    return;
  }
  const std::optional<int64_t> amongBatch = placeIn(contraction.batch[0], ragged[0]);
  const std::optional<int64_t> amongSummed = placeIn(contraction.summed[0], ragged[0]);
  const bool isFree = factors.isFreeInLhs(ragged[0]);
  if (!rule.needLength(group, isFree ? 1 : 0,
                       isFree ? "as the ragged dimension is free" : "as the ragged dimension is not free"))
    return;

  // The groups may differ along the dimensions that are outside the ragged one.
  std::vector<int64_t> outer = contraction.batch[0].values;
  if (amongBatch) outer.resize(*amongBatch);
  for (int64_t i = 0; i < amongSummed.value_or(0); ++i) outer.push_back(contraction.summed[0][i]);
  for (int64_t dimension = 0; isFree && dimension < ragged[0]; ++dimension) {
    if (factors.isFreeInLhs(dimension)) outer.push_back(dimension);
  }
  if (rule.operand(2).rank() == 1) outer.clear();
  if (!rule.needRank(2, std::ssize(outer) + 1)) return;

  const Factor groups = rule.factorOf(2, std::ssize(outer), FactorRole::Whole);
  if (isFree) rule.join(groups, 1, group[0]);
  if (amongSummed) rule.give(groups);
  const std::vector<Factor> ofLhs = factors.give();
  if (rule.details()) rule.details()->ragged = ofLhs[ragged[0]];
  for (int64_t i = 0; i < std::ssize(outer); ++i) rule.join(ofLhs[outer[i]], 2, i);
}

void normalize(DimensionRule& rule, const RuleArgument& feature, std::string_view tensors, FactorRole others) {
  const size_t operands = rule.operandCount();
  if (operands + rule.resultCount() != tensors.size() || feature.size() != 1 || !needDimensions(rule, feature, 0))
    return;
  const int64_t rank = rule.operand(0).rank();
  for (size_t operand = 0; operand < operands; ++operand) {
    if (!rule.needRank(operand, tensors[operand] == 'T' ? rank : 1)) return;
  }
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    const Factor factor = rule.newFactor(dimension == feature[0] ? FactorRole::Parallel : others);
    for (size_t tensor = 0; tensor < tensors.size(); ++tensor) {
      const bool isFull = tensors[tensor] == 'T';
      if (!isFull && dimension != feature[0]) continue;
      tensor < operands ? rule.join(factor, tensor, isFull ? dimension : 0) : rule.give(factor, tensor - operands);
    }
  }
}

}  // namespace irpad::families
