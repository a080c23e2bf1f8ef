// The dimension rule of a structured op, which its indexing maps all but spell out.

#include "dialects/linalg/checks.h"
#include "ops/interfaces/structured.h"
#include "ops/op_definition.h"

namespace irpad::linalg {
namespace {

bool needRanks(OpRule& rule, const StructuredOp& nest) {
  for (const OpOperand& operand : nest.operands) {
    const auto rank = std::ssize(nest.maps[operand.index()].results());
    if (isIndexed(operand.type()) ? !rule.needRank(operand.index(), rank) : rank > 0) return false;
  }
  return true;
}

FactorRole roleOfLoop(const StructuredOp& nest, size_t loop) {
  if (nest.loops[loop] == LoopKind::Reduction) return FactorRole::Reduced;
  const auto shifts = [&](AffineExpr index) { return index.isBinary() && usesLoop(index, loop); };
  const auto hasShift = [&](AffineMapAttr map) { return std::ranges::any_of(map.results(), shifts); };
  return std::ranges::any_of(nest.maps, hasShift) ? FactorRole::Shifted : FactorRole::Parallel;
}

/// Like MLIR, it looks only at the first point and the last.
void needIndexInBounds(OpRule& rule, AffineExpr index, RulePlace place, std::span<const int64_t> lastPoint) {
  const int64_t size = rule.size(place.tensor, place.dimension);
  const std::optional<int64_t> first = index.evaluate(std::vector<int64_t>(lastPoint.size()), {});
  const std::optional<int64_t> last = index.evaluate(lastPoint, {});
  if (!first || !last || size <= 0) return;
  const auto [least, most] = std::minmax(*first, *last);
  if (least >= 0 && most < size) return;
  rule.fail(ShapeFaults::Clash, place) << "reaches index " << (least < 0 ? least : most) << " of dimension "
                                       << place.dimension << " of " << rule.nameOf({place.tensor})
                                       << ", but its indices run from 0 to " << size - 1;
}

void stateFactors(OpRule& rule, bool isExact) {
  const StructuredOp nest = rule.op().definition()->structured(rule.op());
  if (!nest.hasFittingMaps() || rule.operandCount() != nest.operands.size() || !needRanks(rule, nest)) return;
  std::vector<Factor> factors;
  std::vector<int64_t> lastPoint;
  for (const auto& bound : nest.bounds()) {
    if (!bound) return;
    factors.push_back(rule.newFactor(roleOfLoop(nest, factors.size())));
    if (const int64_t size = rule.size(bound->operand, bound->dimension); size != kDynamic)
      lastPoint.push_back(size - 1);
  }
  const bool knowsLoops = lastPoint.size() == factors.size();
  if (!knowsLoops && !isExact) rule.tolerate(allBut(ShapeFaults::Rank));

  for (size_t operand = 0; operand < nest.maps.size(); ++operand) {
    for (int64_t dimension = 0; const AffineExpr index : nest.maps[operand].results()) {
      const std::optional<size_t> loop = loneLoop(index);
      // MLIR passes over an empty dimension, unless a loop runs over it.
      if (loop && (isExact || rule.size(operand, dimension) != 0 || rule.sizeOf(factors[*loop]) == kDynamic)) {
        rule.join(factors[*loop], operand, dimension);
      } else {
        if (knowsLoops) needIndexInBounds(rule, index, {operand, dimension}, lastPoint);
        for (size_t each = 0; each < factors.size(); ++each) {
          if (usesLoop(index, each) && nest.loops[each] == LoopKind::Parallel)
            rule.follow(factors[each], operand, dimension);
        }
      }
      ++dimension;
    }
  }
  for (size_t result = 0; result < nest.outputs().size(); ++result) {
    rule.giveRank(result);
    for (int64_t dimension = 0; const AffineExpr index : nest.maps[nest.inputCount + result].results()) {
      const int64_t size = rule.size(nest.inputCount + result, dimension++);
      const std::optional<size_t> loop = loneLoop(index);
      loop ? rule.give(factors[*loop], size == kDynamic ? rule.sizeOf(factors[*loop]) : size, result)
           : rule.giveNew(size, result);
    }
  }
}

}  // namespace

void stateLoops(OpRule& rule) { stateFactors(rule, /*isExact=*/false); }
void stateLoopsExactly(OpRule& rule) { stateFactors(rule, /*isExact=*/true); }

void stateSoftmax(OpRule& rule) {
  const PartialShape input = rule.operand(0);
  if (!input.hasRank() || !rule.needRank(1, input.rank())) return;
  rule.note(RuleKind::Along);
  rule.giveRank();
  for (int64_t dimension = 0; dimension < input.rank(); ++dimension) {
    const Factor factor =
        rule.factorOf(0, dimension, dimension == rule.integer("dimension") ? FactorRole::Whole : FactorRole::Parallel);
    rule.join(factor, 1, dimension);
    rule.give(factor);
  }
}

}  // namespace irpad::linalg
