#include <algorithm>

#include "semantics/factor_lists.h"
#include "semantics/rule_details.h"

namespace irpad::families {
namespace {

constexpr std::string_view kOneEach = "one for each dimension";

/// Operand 0 has `perDimension` elements of the argument for each of its dimensions, which gives it a rank.
bool needFit(DimensionRule& rule, const RuleArgument& argument, int64_t perDimension, std::string_view why) {
  const int64_t rank = rule.operand(0).hasRank() ? rule.operand(0).rank() : argument.size() / perDimension;
  return rule.needLength(argument, rank * perDimension, why) && rule.needRank(0, rank);
}

int64_t startOfPart(int64_t sizeBefore) { return sizeBefore == kDynamic ? kUnknownValue : sizeBefore; }

/// The sizes of the pieces, or `kDynamic`. Empty after a fault.
std::vector<int64_t> sizesOfPieces(DimensionRule& rule, RulePlace whole, const RuleArgument* sizes) {
  const int64_t total = rule.size(whole.tensor, whole.dimension);
  const auto count = static_cast<int64_t>(rule.resultCount());
  const auto cannotCut = [&](RulePlace other) {
    return rule.fail(ShapeFaults::Clash, whole, other) << "cannot cut dimension " << whole.dimension << " of "
                                                       << rule.nameOf(whole) << ", of size " << total << ", into ";
  };
  if (!sizes) {
    if (total == kDynamic || total % count == 0) return std::vector(count, total == kDynamic ? total : total / count);
    cannotCut({}) << count << " equal parts";
    return {};
  }
  if (!rule.needLength(*sizes, count, "one for each result") || !rule.needAtLeast(*sizes, -1)) return {};
  std::vector<int64_t> pieces = sizes->values;
  if (std::count(pieces.begin(), pieces.end(), -1) > 1) {
    rule.fail(ShapeFaults::Argument, sizes->place)
        << "can work out one size, but " << rule.nameOf(sizes->place) << " has -1 more than once";
    return {};
  }
  std::replace(pieces.begin(), pieces.end(), kUnknownValue, kDynamic);
  const int64_t open = std::count(pieces.begin(), pieces.end(), kDynamic);
  int64_t taken = 0;
  for (const int64_t piece : pieces) taken = piece == kDynamic ? taken : sumOfSizes(taken, piece);
  if (total == kDynamic || taken == kDynamic) return pieces;
  if (open == 0 ? taken != total : taken > total) {
    cannotCut(sizes->place) << "parts that add up to " << taken;
    return {};
  }
  if (open == 1) std::replace(pieces.begin(), pieces.end(), kDynamic, total - taken);
  return pieces;
}

}  // namespace

void resize(DimensionRule& rule, Shape sizes, size_t result) {
  // Bounds that do not fit are a fault, but leave it plain which dimension is which.
  rule.needRank(0, std::ssize(sizes));
  if (!rule.operand(0).hasRank() || rule.operand(0).rank() != std::ssize(sizes)) return;
  rule.giveRank(result);
  for (int64_t dimension = 0; dimension < std::ssize(sizes); ++dimension) {
    const bool stays = sizes[dimension] == rule.size(0, dimension) && sizes[dimension] != kDynamic;
    rule.give(rule.factorOf(0, dimension, stays ? FactorRole::Parallel : FactorRole::Shifted), sizes[dimension],
              result);
  }
}

void slice(DimensionRule& rule, const RuleArgument& starts, const RuleArgument& sizes) {
  rule.note(RuleKind::Slice);
  if (!needFit(rule, starts, 1, kOneEach) || !needFit(rule, sizes, 1, kOneEach)) return;
  if (!rule.needAtLeast(starts, 0) || !rule.needAtLeast(sizes, -1)) return;
  std::vector<int64_t> taken;
  for (int64_t dimension = 0; dimension < sizes.size(); ++dimension) {
    const int64_t whole = rule.size(0, dimension);
    const int64_t start = std::max<int64_t>(starts[dimension], 0);
    const int64_t length = std::max<int64_t>(sizes[dimension], 0);
    const bool isRestKnown = sizes[dimension] == -1 && whole != kDynamic && starts[dimension] != kUnknownValue;
    taken.push_back(isRestKnown ? whole - start : sizes[dimension] < 0 ? kDynamic : length);
    const bool isAll = starts[dimension] == 0 && sizes[dimension] == -1;
    rule.noteRun(
        {{0, dimension}, rule.operandCount(), starts[dimension], 1, isAll ? whole : std::max(taken.back(), kDynamic)});
    if (whole != kDynamic && (start > whole || length > whole - start)) {
      rule.fail(ShapeFaults::Clash, {0, dimension}, start > whole ? starts.place : sizes.place)
          << "takes " << counted(length, "element") << " from index " << start << " of dimension " << dimension
          << " of " << rule.nameOf({0}) << ", which has " << whole;
    }
  }
  resize(rule, taken);
}

void pad(DimensionRule& rule, const RuleArgument& amounts) {
  rule.note(RuleKind::Pad);
  if (!needFit(rule, amounts, 2, "two for each dimension") || !rule.needAtLeast(amounts, 0)) return;
  std::vector<int64_t> sizes;
  for (int64_t dimension = 0; dimension < rule.operand(0).rank(); ++dimension) {
    rule.noteRun({{rule.operandCount(), dimension},
                  0,
                  amounts[2 * dimension],
                  1,
                  rule.size(0, dimension),
                  amounts[2 * dimension + 1]});
    sizes.push_back(
        sumOfSizes(rule.size(0, dimension), sumOfSizes(amounts[2 * dimension], amounts[2 * dimension + 1])));
  }
  resize(rule, sizes);
}

void tile(DimensionRule& rule, const RuleArgument& multiples) {
  rule.note(RuleKind::Tiling);
  if (!needFit(rule, multiples, 1, kOneEach) || !rule.needAtLeast(multiples, 0)) return;
  rule.giveRank();
  for (int64_t dimension = 0; dimension < multiples.size(); ++dimension) {
    const Factor copied = rule.factorOf(0, dimension);
    if (multiples[dimension] == 1) {
      rule.give(copied);
      continue;
    }
    const Factor copies = rule.newFactor(FactorRole::Parallel, std::max(multiples[dimension], kDynamic));
    rule.giveProduct(std::array{copies, copied}, productOfSizes(rule.sizeOf(copies), rule.sizeOf(copied)));
  }
}

void concatenate(DimensionRule& rule, const RuleArgument& axis, Operands operands) {
  rule.note(RuleKind::Concatenation);
  const std::optional<int64_t> rank = needOneRank(rule, operands);
  if (!rank) return;
  const std::optional<int64_t> joint = needOneAxis(rule, axis, *rank);
  if (!joint) return giveUnknownSizes(rule, *rank);
  for (int64_t dimension = 0; dimension < *rank; ++dimension) {
    if (dimension != *joint) {
      rule.give(sharedFactor(rule, operands, dimension));
      continue;
    }
    const Factor factor = rule.newFactor(FactorRole::Shifted);
    int64_t total = 0;
    for (size_t i = operands.begin; i < endOf(rule, operands); ++i) {
      rule.follow(factor, i, dimension);
      rule.noteRun({{rule.operandCount(), dimension}, i, startOfPart(total), 1, rule.size(i, dimension)});
      total = sumOfSizes(total, rule.size(i, dimension));
    }
    rule.give(factor, total, 0);
  }
}

void split(DimensionRule& rule, const RuleArgument& axis, const RuleArgument* sizes, size_t operand) {
  rule.note(RuleKind::Split);
  if (!rule.needRankAtLeast(operand, 1) || rule.resultCount() == 0) return;
  const int64_t rank = rule.operand(operand).rank();
  const std::optional<int64_t> cut = needOneAxis(rule, axis, rank);
  if (!cut) {
    for (size_t result = 0; result < rule.resultCount(); ++result) giveUnknownSizes(rule, rank, result);
    return;
  }
  const std::vector<int64_t> pieces = sizesOfPieces(rule, {operand, *cut}, sizes);
  int64_t total = 0;
  for (size_t result = 0; result < pieces.size(); ++result) {
    rule.noteRun({{operand, *cut}, rule.operandCount() + result, startOfPart(total), 1, pieces[result]});
    total = sumOfSizes(total, pieces[result]);
  }
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    const Factor factor =
        rule.factorOf(operand, dimension, dimension == *cut ? FactorRole::Shifted : FactorRole::Parallel);
    for (size_t result = 0; result < pieces.size(); ++result) {
      rule.give(factor, dimension == *cut ? pieces[result] : rule.sizeOf(factor), result);
    }
  }
}

void stack(DimensionRule& rule, const RuleArgument& axis, Operands operands) {
  rule.note(RuleKind::Stack);
  const std::optional<int64_t> rank = needOneRank(rule, operands);
  const std::optional<int64_t> added = rank ? needOneAxis(rule, axis, *rank + 1) : std::nullopt;
  for (int64_t dimension = 0; added && dimension <= *rank; ++dimension) {
    if (dimension == *added) {
      rule.give(rule.newFactor(FactorRole::Whole, static_cast<int64_t>(endOf(rule, operands) - operands.begin)));
    }
    if (dimension < *rank) rule.give(sharedFactor(rule, operands, dimension));
  }
}

void unstack(DimensionRule& rule, const RuleArgument& axis) {
  rule.note(RuleKind::Unstack);
  const PartialShape shape = rule.operand(0);
  const std::optional<int64_t> cut = shape.hasRank() ? needOneAxis(rule, axis, shape.rank()) : std::nullopt;
  if (!cut) return;
  rule.join(rule.newFactor(FactorRole::Whole, static_cast<int64_t>(rule.resultCount())), 0, *cut);
  for (size_t result = 0; result < rule.resultCount(); ++result) rule.giveRank(result);
  for (int64_t dimension = 0; dimension < shape.rank(); ++dimension) {
    if (dimension == *cut) continue;
    const Factor factor = rule.factorOf(0, dimension);
    for (size_t result = 0; result < rule.resultCount(); ++result) rule.give(factor, result);
  }
}

void gather(DimensionRule& rule, const RuleArgument& axis, int64_t batchDimensions) {
  rule.note(RuleKind::Gather);
  if (!rule.needRankAtLeast(0, 1)) return;
  const int64_t rank = rule.operand(0).rank();
  const std::optional<int64_t> indexed = needOneAxis(rule, axis, rank);
  if (batchDimensions < 0 || !rule.needRankAtLeast(1, batchDimensions)) return;
  const int64_t indexRank = rule.operand(1).rank();
  if (!indexed) return giveUnknownSizes(rule, rank - 1 + indexRank - batchDimensions);
  if (*indexed < batchDimensions) {
    rule.fail(ShapeFaults::Argument, axis.place) << "gathers along axis " << *indexed << ", but that is one of its "
                                                 << counted(batchDimensions, "batch dimension");
    return;
  }
  noteTake(rule, {.slices = rule.operandCount(), .axis = *indexed, .batchDimensions = batchDimensions});
  rule.giveRank();
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    const Factor factor = rule.factorOf(0, dimension, dimension == *indexed ? FactorRole::Whole : FactorRole::Parallel);
    if (dimension < batchDimensions) rule.join(factor, 1, dimension);
    if (dimension != *indexed) {
      rule.give(factor);
      continue;
    }
    for (int64_t ofIndices = batchDimensions; ofIndices < indexRank; ++ofIndices)
      rule.give(rule.factorOf(1, ofIndices));
  }
}

void gatherByTuples(DimensionRule& rule) {
  rule.note(RuleKind::Gather);
  if (!rule.needRankAtLeast(1, 1)) return;
  const int64_t last = rule.operand(1).rank() - 1;
  const int64_t depth = rule.size(1, last);
  if (depth == kDynamic || !rule.needRankAtLeast(0, depth)) return;
  noteTake(rule, {.slices = rule.operandCount(), .hasTuples = true});
  rule.giveRank();
  for (int64_t dimension = 0; dimension < last; ++dimension) rule.give(rule.factorOf(1, dimension));
  for (int64_t dimension = 0; dimension < rule.operand(0).rank(); ++dimension) {
    const Factor factor = rule.factorOf(0, dimension, dimension < depth ? FactorRole::Whole : FactorRole::Parallel);
    if (dimension >= depth) rule.give(factor);
  }
}

std::optional<int64_t> paddedSize(int64_t size, int64_t before, int64_t after, int64_t interior) {
  int64_t padded = size == 0 ? 0 : sumOfSizes(size, productOfSizes(size - 1, interior));
  if (padded == kDynamic || before == kUnknownValue || after == kUnknownValue) return std::nullopt;
  if (__builtin_add_overflow(padded, before, &padded) || __builtin_add_overflow(padded, after, &padded))
    return std::nullopt;
  return padded;
}

int64_t sizeOfRange(int64_t size, std::optional<int64_t> start, std::optional<int64_t> stop, int64_t step) {
  if (size == kDynamic || start == kUnknownValue || stop == kUnknownValue || step == kUnknownValue || step == 0) {
    return kDynamic;
  }
  // Going backwards, the bounds run from the last element to the place before the first.
  const int64_t least = step > 0 ? 0 : -1;
  const int64_t most = size + least;
  const auto place = [&](int64_t bound) { return std::clamp(bound < 0 ? bound + size : bound, least, most); };
  const int64_t from = start ? place(*start) : step > 0 ? least : most;
  const int64_t to = stop ? place(*stop) : step > 0 ? most : least;
  const int64_t distance = step > 0 ? to - from : from - to;
  return distance <= 0 ? 0 : (distance - 1) / std::abs(step) + 1;
}

}  // namespace irpad::families
