#include <algorithm>
#include <numeric>

#include "semantics/factor_lists.h"

namespace irpad::families {
namespace {

/// A place in a tensor's row-major order is counted by how many slices there are there: 1, and then the products of the
/// first sizes. This is the first place past `at` where both shapes can be cut, if they have no factor in common at it.
int64_t nextCommonCut(Shape from, Shape to, int64_t at) {
  int64_t cut = at;
  for (int64_t before = 0; before != cut;) {
    before = cut;
    for (const Shape shape : {from, to}) {
      int64_t edge = 1;
      for (const int64_t size : shape) {
        const int64_t start = std::exchange(edge, edge * size);
        const bool isFirst = start <= at && edge > at;
        if (cut % edge != 0 && (isFirst || edge % cut != 0)) cut = std::lcm(cut, edge);
      }
    }
  }
  return cut;
}

/// Cuts both shapes into the factors that they have in common: 6x4 and 2x12 are both 2·3·4. Where that fails, as for
/// 2x3 and 3x2, each side is needed whole until they line up again. The shapes have as many elements as each other.
void refactor(DimensionRule& rule, Shape to) {
  const Shape from = rule.operand(0).sizes();
  if (rule.operand(0).elementCount() <= 0 || !PartialShape(to).isStatic()) {
    for (int64_t dimension = 0; dimension < std::ssize(from); ++dimension) {
      if (from[dimension] != 1) rule.factorOf(0, dimension, FactorRole::Whole);
    }
    for (const int64_t size : to)
      size == 1 ? rule.giveProduct({}, 1) : rule.give(rule.newFactor(FactorRole::Whole, size));
    return;
  }
  int64_t next = 0;
  // What is left of the operand's dimension before `next`, and how many slices the result's factors have made.
  int64_t left = 1;
  int64_t made = 1;
  // How much of the result is yet to be given before the shapes line up.
  int64_t unaligned = 1;
  std::vector<Factor> factors;
  for (const int64_t size : to) {
    factors.clear();
    for (int64_t wanted = size; wanted != 1;) {
      while (unaligned == 1 && left == 1) left = from[next++];
      if (unaligned == 1 && std::gcd(left, wanted) == 1) {
        unaligned = nextCommonCut(from, to, made) / made;
        for (int64_t skipped = unaligned; skipped != 1;) {
          while (left == 1) left = from[next++];
          const int64_t part = std::gcd(left, skipped);
          rule.follow(rule.newFactor(FactorRole::Whole, part), 0, next - 1);
          left /= part;
          skipped /= part;
        }
      }
      const bool isShared = unaligned == 1;
      const int64_t part = std::gcd(isShared ? left : unaligned, wanted);
      factors.push_back(rule.newFactor(isShared ? FactorRole::Parallel : FactorRole::Whole, part));
      if (isShared) rule.follow(factors.back(), 0, next - 1);
      (isShared ? left : unaligned) /= part;
      wanted /= part;
      made *= part;
    }
    rule.giveProduct(factors, size);
  }
}

}  // namespace

void transpose(DimensionRule& rule, const RuleArgument& permutation) {
  rule.note(RuleKind::Transposition);
  const int64_t rank = rule.operand(0).hasRank() ? rule.operand(0).rank() : permutation.size();
  if (!rule.needLength(permutation, rank, "one for each dimension") || !rule.needRank(0, rank)) return;
  rule.giveRank();
  AxisSet taken;
  for (const int64_t axis : permutation.values) {
    const std::optional<int64_t> dimension = rule.needAxis(axis, rank, permutation.place);
    if (!dimension) {
      rule.giveNew(kDynamic);
    } else if (taken[*dimension]) {
      rule.fail(ShapeFaults::Argument, permutation.place)
          << "needs each dimension once in " << rule.nameOf(permutation.place) << ", but has " << *dimension
          << " twice";
    } else {
      taken.set(*dimension);
      rule.give(rule.factorOf(0, *dimension));
    }
  }
}

void reshape(DimensionRule& rule, const RuleArgument& shape) {
  rule.note(RuleKind::Reshape);
  if (!rule.needAtLeast(shape, -1) || rule.operandCount() == 0 || shape.size() > kMaxRank) return;
  if (std::count(shape.values.begin(), shape.values.end(), -1) > 1) {
    rule.fail(ShapeFaults::Argument, shape.place)
        << "can work out one size, but " << rule.nameOf(shape.place) << " has -1 more than once";
    return;
  }
  std::vector<int64_t> sizes = shape.values;
  std::replace(sizes.begin(), sizes.end(), kUnknownValue, kDynamic);
  const int64_t open = std::count(sizes.begin(), sizes.end(), kDynamic);
  int64_t placed = 1;
  for (const int64_t size : sizes) placed = size == kDynamic ? placed : productOfSizes(placed, size);

  const int64_t count = rule.operand(0).elementCount();
  if (count != kDynamic && placed != kDynamic) {
    if (open == 0 || placed == 0 ? placed != count : count % placed != 0) {
      const Report report = rule.fail(ShapeFaults::Clash, {0}, shape.place)
                            << "has " << counted(count, "element") << " in " << rule.nameOf({0}) << ", but the shape "
                            << PartialShape(sizes) << " holds ";
      open == 0 ? report << placed : report << "a multiple of " << placed;
      return;
    }
    if (open == 1 && placed != 0) std::replace(sizes.begin(), sizes.end(), kDynamic, count / placed);
  }
  rule.giveRank();
  if (placed == kDynamic) return giveUnknownSizes(rule, shape.size());
  refactor(rule, sizes);
}

void insertUnitDimensions(DimensionRule& rule, const RuleArgument& axes) {
  rule.note(RuleKind::Reshape);
  if (!rule.operand(0).hasRank()) return;
  const int64_t rank = rule.operand(0).rank() + axes.size();
  const std::optional<AxisSet> set = needAxes(rule, axes, rank);
  if (!set || std::cmp_not_equal(set->count(), axes.size())) return giveUnknownSizes(rule, rank);
  rule.giveRank();
  for (int64_t dimension = 0, next = 0; dimension < rank; ++dimension) {
    (*set)[dimension] ? rule.giveProduct({}, 1) : rule.give(rule.factorOf(0, next++));
  }
}

void dropUnitDimensions(DimensionRule& rule, const RuleArgument& axes) {
  rule.note(RuleKind::Reshape);
  const PartialShape shape = rule.operand(0);
  const std::optional<AxisSet> set = shape.hasRank() ? needAxes(rule, axes, shape.rank()) : std::nullopt;
  if (!set || (set->none() && !shape.isStatic())) return;
  rule.giveRank();
  for (int64_t dimension = 0; dimension < shape.rank(); ++dimension) {
    const int64_t size = shape.sizes()[dimension];
    if (set->none() ? size != 1 : !(*set)[dimension]) {
      rule.give(rule.factorOf(0, dimension));
    } else if (size != 1 && size != kDynamic) {
      rule.fail(ShapeFaults::Clash, {0, dimension}, axes.place)
          << "can only drop a dimension of size 1, but dimension " << dimension << " of " << rule.nameOf({0})
          << " has the size " << size;
    }
  }
}

}  // namespace irpad::families
