#include "semantics/dimension_lists.h"
#include "semantics/numbered_families.h"

namespace irpad::families {

void factorize(DimensionRule& rule) {
  if (!rule.needRankAtLeast(0, 2)) return;
  const int64_t rows = rule.operand(0).rank() - 2;
  for (int64_t dimension = 0; dimension < rows; ++dimension) rule.give(rule.factorOf(0, dimension));
  const Factor side = rule.factorOf(0, rows, FactorRole::Whole);
  rule.join(side, 0, rows + 1);
  for (const int64_t dimension : {rows, rows + 1}) rule.give(side, rule.size(0, dimension), 0);
}

void solve(DimensionRule& rule, bool isOnLeft) {
  if (!rule.needRankAtLeast(0, 2) || rule.operandCount() != 2 || !needOneRank(rule, {})) return;
  const int64_t rows = rule.operand(0).rank() - 2;
  for (int64_t dimension = 0; dimension < rows; ++dimension) rule.give(sharedFactor(rule, {}, dimension));
  const Factor side = rule.factorOf(0, rows, FactorRole::Whole);
  rule.join(side, 0, rows + 1);
  for (const int64_t dimension : {rows, rows + 1}) {
    const Factor factor = (dimension == rows) == isOnLeft ? side : rule.newFactor(FactorRole::Parallel);
    rule.join(factor, 1, dimension);
    rule.give(factor, rule.size(1, dimension), 0);
  }
}

void transform(DimensionRule& rule, Spectrum spectrum, const RuleArgument& lengths) {
  if (!rule.needRankAtLeast(0, lengths.size()) || lengths.size() == 0) return;
  if (spectrum != Spectrum::Complex && !rule.needAtLeast(lengths, 0)) return;
  const int64_t rank = rule.operand(0).rank();
  const int64_t first = rank - lengths.size();
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    if (dimension < first || spectrum == Spectrum::Complex) {
      rule.give(rule.factorOf(0, dimension, dimension < first ? FactorRole::Parallel : FactorRole::Whole));
      continue;
    }
    const int64_t length = lengths[dimension - first];
    const int64_t frequencies = dimension < rank - 1 || length == 0 ? length : length / 2 + 1;
    const Factor factor = rule.newFactor(FactorRole::Whole, spectrum == Spectrum::OfReal ? length : frequencies);
    rule.join(factor, 0, dimension);
    rule.give(factor, spectrum == Spectrum::OfReal ? frequencies : length, 0);
  }
}

void keepBest(DimensionRule& rule, const RuleArgument& count) {
  if (!rule.needRankAtLeast(0, 1) || count.size() != 1 || !rule.needAtLeast(count, 0)) return;
  const int64_t last = rule.operand(0).rank() - 1;
  if (const int64_t size = rule.size(0, last); size != kDynamic && size < count[0]) {
    rule.fail(ShapeFaults::Clash, count.place, {0, last})
        << "keeps " << counted(count[0], "element") << " of the last dimension of " << rule.nameOf({0})
        << ", which has only " << size;
  }
  for (int64_t dimension = 0; dimension <= last; ++dimension) {
    const Factor factor = rule.factorOf(0, dimension, dimension == last ? FactorRole::Whole : FactorRole::Parallel);
    for (size_t result = 0; result < rule.resultCount(); ++result) {
      rule.give(factor, dimension == last ? count[0] : rule.sizeOf(factor), result);
    }
  }
}

}  // namespace irpad::families
