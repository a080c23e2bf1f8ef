#include "semantics/dimension_lists.h"
#include "semantics/numbered_families.h"
#include "semantics/rule_details.h"

namespace irpad::families {
namespace {

/// The operand's dimension has at least `taken` elements, as `source` says that it must.
bool needRoom(DimensionRule& rule, RulePlace whole, int64_t taken, RulePlace source) {
  const int64_t present = rule.size(whole.tensor, whole.dimension);
  if (present == kDynamic || taken <= present) return !rule.fault();
  return rule.fail(ShapeFaults::Clash, source, whole)
         << "has " << taken << " in " << rule.nameOf(source) << " for dimension " << whole.dimension << " of "
         << rule.nameOf(whole) << ", which has only " << counted(present, "element");
}

/// What a gather and a scatter have in common: the factors of the tensor of slices.
class SliceFactors {
 public:
  SliceFactors(DimensionRule& rule, const Indexing& indexing, size_t indices, size_t slices)
      : rule_(rule), indexing_(indexing), indices_(indices), slices_(slices) {}

  bool needSound() {
    const auto& [window, collapsed, tableBatch, indicesBatch, indexed, components] = indexing_;
    if (!rule_.operand(0).hasRank() || !rule_.operand(indices_).hasRank() || components.size() != 1) return false;
    const int64_t tableRank = rule_.operand(0).rank();
    const int64_t indicesRank = rule_.operand(indices_).rank();
    AxisSet ofIndices;
    if (components[0] != indicesRank && !needDimensions(rule_, components, indices_, indicesRank, ofIndices))
      return false;
    const int64_t componentCount = components[0] == indicesRank ? 1 : rule_.size(indices_, components[0]);
    if (componentCount != kDynamic &&
        !rule_.needLength(indexed, componentCount, "one for each component of an index")) {
      return false;
    }

    AxisSet leftOut;
    if (!needDimensions(rule_, tableBatch, 0, tableRank, leftOut)) return false;
    AxisSet pointedAlong = leftOut;
    if (!needDimensions(rule_, collapsed, 0, tableRank, leftOut) ||
        !needDimensions(rule_, indexed, 0, tableRank, pointedAlong) ||
        !needDimensions(rule_, indicesBatch, indices_, indicesRank, ofIndices) ||
        !needPairs(rule_, tableBatch, indicesBatch) || !needAscending(rule_, collapsed) ||
        !needAscending(rule_, tableBatch) || !needAscending(rule_, window)) {
      return false;
    }
    for (int64_t dimension = 0; dimension < tableRank; ++dimension) {
      if (!leftOut[dimension]) inWindow_.push_back(dimension);
    }
    for (int64_t dimension = 0; dimension < indicesRank; ++dimension) {
      if (dimension != components[0]) overIndices_.push_back(dimension);
    }
    AxisSet ofSlices;
    return rule_.needLength(window, std::ssize(inWindow_), "one for each dimension that a slice keeps") &&
           needDimensions(rule_, window, slices_, rank(), ofSlices);
  }

  /// Of the tensor of slices.
  int64_t rank() const { return std::ssize(inWindow_) + std::ssize(overIndices_); }

  /// The dimension of the table that a dimension of the slices runs along. Nothing if it runs over the indices.
  std::optional<int64_t> inTable(int64_t dimension) const {
    const std::optional<int64_t> place = placeIn(indexing_.window, dimension);
    return place ? std::optional(inWindow_[*place]) : std::nullopt;
  }

  /// A factor for each dimension of the table. Only where a slice takes all of one is each index on its own.
  std::vector<Factor> ofTable(FunctionRef<int64_t(int64_t dimension)> sliceSize) {
    std::vector<Factor> factors;
    for (int64_t dimension = 0; dimension < rule_.operand(0).rank(); ++dimension) {
      const int64_t size = rule_.size(0, dimension);
      const bool isAll = size != kDynamic && !placeIn(indexing_.collapsed, dimension) && sliceSize(dimension) == size;
      const bool isParallel = isAll || placeIn(indexing_.tableBatch, dimension);
      factors.push_back(rule_.factorOf(0, dimension, isParallel ? FactorRole::Parallel : FactorRole::Whole));
    }
    if (rule_.details()) noteLookup(sliceSize);
    if (indexing_.components[0] < rule_.operand(indices_).rank()) {
      rule_.factorOf(indices_, indexing_.components[0], FactorRole::Whole);
    }
    return factors;
  }

  /// The factor of the next dimension that runs over the indices. It has that `role` unless the table has it too.
  Factor nextOverIndices(std::span<const Factor> ofTable, FactorRole role) {
    const int64_t dimension = overIndices_[next_++];
    const std::optional<int64_t> pair = placeIn(indexing_.indicesBatch, dimension);
    const Factor factor = pair ? ofTable[indexing_.tableBatch[*pair]] : rule_.newFactor(role);
    rule_.join(factor, indices_, dimension);
    return factor;
  }

  std::span<const int64_t> inWindow() const { return inWindow_; }

 private:
  void noteLookup(FunctionRef<int64_t(int64_t dimension)> sliceSize) {
    using Overrun = IndexLookup::Overrun;
    IndexLookup lookup{0, indices_, slices_};
    lookup.overrun = slices_ < rule_.operandCount() ? Overrun::Skipped : Overrun::Clamped;
    for (int64_t dimension = 0; dimension < rule_.operand(0).rank(); ++dimension) {
      lookup.axes.push_back({placeIn(indexing_.indexed, dimension), {}, std::max(sliceSize(dimension), kDynamic)});
    }
    lookup.ofIndices.resize(rule_.operand(indices_).rank());
    for (int64_t dimension = 0, next = 0; dimension < rank(); ++dimension) {
      const std::optional<int64_t> along = inTable(dimension);
      (along ? lookup.axes[*along].offset : lookup.ofIndices[overIndices_[next++]]) = dimension;
    }
    for (int64_t pair = 0; pair < indexing_.tableBatch.size(); ++pair) {
      lookup.axes[indexing_.tableBatch[pair]] = {{}, lookup.ofIndices[indexing_.indicesBatch[pair]], {}};
    }
    rule_.details()->lookup = std::move(lookup);
  }

  DimensionRule& rule_;
  const Indexing& indexing_;
  size_t indices_;
  size_t slices_;
  /// The dimensions of the table and of the indices that the slices have, in order.
  std::vector<int64_t> inWindow_;
  std::vector<int64_t> overIndices_;
  size_t next_ = 0;
};

}  // namespace

void stridedSlice(DimensionRule& rule, const RuleArgument& starts, const RuleArgument& limits,
                  const RuleArgument& strides) {
  rule.note(RuleKind::Slice);
  if (!needOneEach(rule, starts) || !needOneEach(rule, limits) || !needOneEach(rule, strides) ||
      !rule.needAtLeast(starts, 0) || !rule.needAtLeast(limits, 0) || !rule.needAtLeast(strides, 1)) {
    return;
  }
  std::vector<int64_t> sizes;
  for (int64_t dimension = 0; dimension < starts.size(); ++dimension) {
    const int64_t start = starts[dimension];
    const int64_t limit = limits[dimension];
    needRoom(rule, {0, dimension}, limit, limits.place);
    if (limit != kUnknownValue && start > limit) {
      rule.fail(ShapeFaults::Argument, starts.place)
          << "starts at " << start << " in dimension " << dimension << ", which is past its limit of " << limit;
      return;
    }
    sizes.push_back(sizeOfRange(std::max(limit, kDynamic), start, limit, strides[dimension]));
    rule.noteRun({{0, dimension}, rule.operandCount(), start, strides[dimension], sizes.back()});
  }
  resize(rule, sizes);
  for (const auto& [tensor, dimension, factor] : rule.links()) {
    const bool isSpread = productOfSizes(sizes[dimension], strides[dimension]) == rule.size(0, dimension);
    if (isSpread) rule.setHalo(factor, 0);
  }
}

void padAround(DimensionRule& rule, const RuleArgument& low, const RuleArgument& high, const RuleArgument& interior) {
  rule.note(RuleKind::Pad);
  if (!needOneEach(rule, low) || !needOneEach(rule, high) || !needOneEach(rule, interior) ||
      !rule.needAtLeast(interior, 0)) {
    return;
  }
  rule.giveRank();
  for (int64_t dimension = 0; dimension < low.size(); ++dimension) {
    const bool stays = low[dimension] == 0 && high[dimension] == 0 && interior[dimension] == 0;
    const std::optional<int64_t> size =
        paddedSize(rule.size(0, dimension), low[dimension], high[dimension], interior[dimension]);
    const int64_t step = sumOfSizes(interior[dimension], 1);
    rule.noteRun({{rule.operandCount(), dimension},
                  0,
                  low[dimension],
                  step == kDynamic ? kUnknownValue : step,
                  rule.size(0, dimension),
                  high[dimension]});
    if (size && *size < 0) {
      rule.fail(ShapeFaults::Clash, (low[dimension] < high[dimension] ? low : high).place, {0, dimension})
          << "cuts more off dimension " << dimension << " of " << rule.nameOf({0}) << " than there is, which leaves "
          << *size << " elements";
    }
    rule.give(rule.factorOf(0, dimension, stays ? FactorRole::Parallel : FactorRole::Shifted), size.value_or(kDynamic),
              0);
  }
}

void dynamicSlice(DimensionRule& rule, const RuleArgument& sizes) {
  rule.note(RuleKind::Slice);
  if (!needOneEach(rule, sizes) || !rule.needAtLeast(sizes, 0)) return;
  rule.giveRank();
  for (int64_t dimension = 0; dimension < sizes.size(); ++dimension) {
    needRoom(rule, {0, dimension}, sizes[dimension], sizes.place);
    rule.noteRun({{0, dimension}, rule.operandCount(), kUnknownValue, 1, std::max(sizes[dimension], kDynamic)});
    const bool isAll = sizes[dimension] == rule.size(0, dimension);
    rule.give(rule.factorOf(0, dimension, isAll ? FactorRole::Parallel : FactorRole::Whole), sizes[dimension], 0);
  }
}

void dynamicUpdate(DimensionRule& rule) {
  rule.note(RuleKind::Update);
  const std::optional<int64_t> rank = rule.operandCount() < 2 ? std::nullopt : needOneRank(rule, {0, 2});
  if (!rank) return;
  rule.giveRank();
  for (int64_t dimension = 0; dimension < *rank; ++dimension) {
    const int64_t size = rule.size(1, dimension);
    needRoom(rule, {0, dimension}, size, {1, dimension});
    rule.noteRun({{0, dimension}, 1, kUnknownValue, 1, size});
    const bool isAll = size == rule.size(0, dimension) && size != kDynamic;
    const Factor factor = rule.factorOf(0, dimension, isAll ? FactorRole::Parallel : FactorRole::Whole);
    rule.follow(factor, 1, dimension);
    rule.give(factor);
  }
}

void gatherSlices(DimensionRule& rule, const Indexing& indexing, const RuleArgument& sizes) {
  rule.note(RuleKind::Gather);
  SliceFactors slices(rule, indexing, 1, rule.operandCount());
  if (!slices.needSound() || !needOneEach(rule, sizes) || !rule.needAtLeast(sizes, 0)) return;
  for (int64_t dimension = 0; dimension < sizes.size(); ++dimension) {
    needRoom(rule, {0, dimension}, sizes[dimension], sizes.place);
    const bool isCollapsed = placeIn(indexing.collapsed, dimension).has_value();
    if (sizes[dimension] <= 1 || (!isCollapsed && !placeIn(indexing.tableBatch, dimension))) continue;
    rule.fail(ShapeFaults::Argument, sizes.place)
        << "has " << sizes[dimension] << " in " << rule.nameOf(sizes.place) << " for dimension " << dimension
        << ", but that is in " << rule.nameOf((isCollapsed ? indexing.collapsed : indexing.tableBatch).place)
        << ", so it can be at most 1";
  }
  const std::vector<Factor> ofTable = slices.ofTable([&](int64_t dimension) { return sizes[dimension]; });
  rule.giveRank();
  for (int64_t dimension = 0; dimension < slices.rank(); ++dimension) {
    const std::optional<int64_t> inTable = slices.inTable(dimension);
    inTable ? rule.give(ofTable[*inTable], sizes[*inTable], 0)
            : rule.give(slices.nextOverIndices(ofTable, FactorRole::Parallel));
  }
}

void scatterSlices(DimensionRule& rule, const Indexing& indexing) {
  rule.note(RuleKind::Scatter);
  const size_t tables = rule.operandCount() / 2;
  const Operands updates{tables + 1};
  SliceFactors slices(rule, indexing, tables, updates.begin);
  if (tables == 0 || rule.operandCount() % 2 == 0 || !needOneRank(rule, {0, tables}) || !slices.needSound() ||
      !rule.needRank(updates.begin, slices.rank()) || !needOneRank(rule, updates)) {
    return;
  }
  const std::vector<Factor> ofTable = slices.ofTable([&](int64_t dimension) {
    const auto kept = std::find(slices.inWindow().begin(), slices.inWindow().end(), dimension);
    if (kept == slices.inWindow().end()) return int64_t{1};
    return rule.size(updates.begin, indexing.window[kept - slices.inWindow().begin()]);
  });
  for (int64_t dimension = 0; dimension < slices.rank(); ++dimension) {
    const std::optional<int64_t> inTable = slices.inTable(dimension);
    if (inTable) needRoom(rule, {0, *inTable}, rule.size(updates.begin, dimension), {updates.begin, dimension});
    const Factor factor = !inTable ? slices.nextOverIndices(ofTable, FactorRole::Reduced)
                          : rule.roleOf(ofTable[*inTable]) == FactorRole::Parallel ? ofTable[*inTable]
                                                                                   : rule.newFactor(FactorRole::Whole);
    for (size_t update = updates.begin; update < rule.operandCount(); ++update) rule.join(factor, update, dimension);
  }
  for (size_t table = 0; table < tables; ++table) {
    rule.giveRank(table);
    for (int64_t dimension = 0; dimension < std::ssize(ofTable); ++dimension) {
      if (table > 0) rule.join(ofTable[dimension], table, dimension);
      rule.give(ofTable[dimension], rule.size(table, dimension), table);
    }
  }
}

}  // namespace irpad::families
