// Ops that take or replace parts of a tensor, by bounds or by indices.

#include <algorithm>

#include "dialects/tf/shapes.h"
#include "semantics/rule_details.h"
#include "support/hash_map.h"

namespace irpad::tf {
namespace {

void slices(OpRule& rule) {
  const RuleArgument unknown{std::vector(rule.operand(0).rank(), kUnknownValue)};
  const auto starts = rule.argumentIn(1);
  const auto sizes = rule.argumentIn(2);
  if (!rule.operand(0).hasRank() && (!starts || !sizes)) return;
  // Unless it knows the starts, the verifier looks only at the result's rank.
  if ((!starts || !starts->isKnown()) && writtenShape(rule).rank() == rule.operand(0).rank()) {
    rule.tolerate(ShapeFaults::Result);
  }
  families::slice(rule, starts.value_or(unknown), sizes.value_or(unknown));
}

/// Python's subscripts: each has a bit in the op's masks, which is why there are fewer than 32.
struct Subscripts {
  RuleArgument starts;
  RuleArgument stops;
  RuleArgument steps;

  /// Nothing after a fault, or unless their number is known.
  static std::optional<Subscripts> of(OpRule& rule) {
    const std::array lists{rule.argumentIn(1), rule.argumentIn(2), rule.argumentIn(3)};
    std::optional<int64_t> count;
    for (const auto& list : lists) {
      if (!list) continue;
      if (!rule.needLength(*list, count.value_or(list->size()), "as many as the other bounds")) return std::nullopt;
      count = list->size();
      if (count >= 32) {
        return rule.fail(ShapeFaults::Argument, list->place) << "can take 31 subscripts, but has " << *count;
      }
    }
    if (!count) return std::nullopt;
    const RuleArgument unknown{std::vector(*count, kUnknownValue)};
    const RuleArgument steps = lists[2].value_or(unknown);
    if (std::count(steps.values.begin(), steps.values.end(), 0) > 0) {
      return rule.fail(ShapeFaults::Argument, steps.place) << "has a step of 0 in " << rule.nameOf(steps.place);
    }
    return Subscripts{lists[0].value_or(unknown), lists[1].value_or(unknown), steps};
  }
};

void slicesWithSteps(OpRule& rule) {
  const std::optional<Subscripts> subscripts = Subscripts::of(rule);
  if (!subscripts) return;
  rule.tolerate(ShapeFaults::All);
  rule.note(RuleKind::Slice);
  const auto& [starts, stops, steps] = *subscripts;
  const int64_t ellipses = rule.integer("ellipsis_mask").value_or(0);
  const int64_t newAxes = rule.integer("new_axis_mask").value_or(0);
  const int64_t openStarts = rule.integer("begin_mask").value_or(0);
  const int64_t openStops = rule.integer("end_mask").value_or(0);
  const int64_t singles = rule.integer("shrink_axis_mask").value_or(0);
  const auto has = [](int64_t mask, int64_t i) { return (mask >> i & 1) != 0; };
  int64_t named = 0;
  for (int64_t i = 0; i < starts.size(); ++i) named += has(ellipses, i) || has(newAxes, i) ? 0 : 1;
  if (!rule.needRankAtLeast(0, named)) return;

  const int64_t rank = rule.operand(0).rank();
  int64_t skipped = rank - named;
  int64_t dimension = 0;
  for (int64_t i = 0; i < starts.size(); ++i) {
    if (has(ellipses, i)) {
      giveDimensions(rule, 0, dimension, dimension + skipped);
      dimension += std::exchange(skipped, 0);
      continue;
    }
    if (has(newAxes, i)) {
      rule.giveProduct({}, 1);
      continue;
    }
    const int64_t whole = rule.size(0, dimension);
    const auto start = has(openStarts, i) ? std::nullopt : std::optional(starts[i]);
    const auto stop = has(openStops, i) ? std::nullopt : std::optional(stops[i]);
    const bool picksOne = has(singles, i);
    const int64_t size = picksOne ? 1 : families::sizeOfRange(whole, start, stop, steps[i]);
    const bool stays = !picksOne && !start && !stop && steps[i] == 1;
    const Factor factor = rule.factorOf(0, dimension, stays ? FactorRole::Parallel : FactorRole::Shifted);
    const int64_t first = picksOne ? starts[i] : start.value_or(0);
    if (picksOne) {
      const int64_t index = first >= 0                                    ? first
                            : whole == kDynamic || first == kUnknownValue ? kUnknownValue
                                                                          : first + whole;
      rule.noteRun({{0, dimension}, rule.operandCount(), index, 1, 1});
    } else if (!stays) {
      families::noteRange(rule, dimension, start, stop, steps[i]);
    }
    if (!picksOne) {
      rule.give(factor, size, 0);
    } else if (whole != kDynamic && first != kUnknownValue && (first < -whole || first >= whole)) {
      rule.fail(ShapeFaults::Clash, {0, dimension}, starts.place)
          << "takes index " << first << " of dimension " << dimension << " of " << rule.nameOf({0}) << ", which has "
          << counted(whole, "element");
    }
    ++dimension;

    // This is how a size is picked out of a shape.
    const auto values = rank == 1 && size > 0 && steps[i] == 1 ? rule.argumentIn(0) : std::nullopt;
    if (!values || values->size() != whole || first == kUnknownValue || rule.fault()) continue;
    const auto from = values->values.begin() + std::max<int64_t>(first < 0 ? first + whole : first, 0);
    rule.giveValues({from, from + size});
  }
  giveDimensions(rule, 0, dimension, rank);
}

void undoesSlice(OpRule& rule) {
  Subscripts::of(rule);
  rule.tolerate(ShapeFaults::All);
  shapedBy<0>(rule);
}

void gathers(OpRule& rule) {
  int64_t batchDimensions = rule.integer("batch_dims").value_or(0);
  if (batchDimensions < 0) batchDimensions += rule.operand(1).rank();
  const RuleArgument axis = scalarIn(rule, 2);
  if (rule.operand(0).hasRank()) rule.needAxis(axis[0], rule.operand(0).rank(), axis.place);
  families::gather(rule, axis, batchDimensions);
}

/// How many dimensions of operand 0 an index in operand 1 picks. Nothing unless that and both ranks are known.
std::optional<int64_t> needIndexDepth(OpRule& rule) {
  if (!rule.needRankAtLeast(1, 1) || !rule.operand(0).hasRank()) return std::nullopt;
  const int64_t depth = rule.operand(1).sizes().back();
  if (depth <= rule.operand(0).rank()) return depth == kDynamic ? std::nullopt : std::optional(depth);
  return rule.fail(ShapeFaults::Clash, {1, rule.operand(1).rank() - 1}, {0})
         << "has indices of " << depth << " numbers in " << rule.nameOf({1}) << ", but " << rule.nameOf({0})
         << " has only " << counted(rule.operand(0).rank(), "dimension");
}

void gathersByTuples(OpRule& rule) {
  if (needIndexDepth(rule)) families::gatherByTuples(rule);
}

void scatters(OpRule& rule) {
  rule.note(RuleKind::Scatter);
  rule.needRankAtLeast(0, 1);
  if (needIndexDepth(rule)) families::noteTake(rule, {.slices = 2, .hasTuples = true});
  likeFirst(rule);
}

/// The operands are lists of indices, and as many lists of the rows that go there.
void stitches(OpRule& rule) {
  const size_t count = rule.operandCount() / 2;
  std::optional<std::vector<Factor>> row;
  std::optional<std::vector<int64_t>> places{std::in_place};
  for (size_t indices = 0, data = count; indices < count; ++indices, ++data) {
    const auto own = rule.argumentIn(indices);
    if (own && !rule.needAtLeast(*own, 0)) return;
    if (!own || !own->isKnown()) places.reset();
    if (places) places->insert(places->end(), own->values.begin(), own->values.end());
    if (!needPrefix(rule, indices, data)) continue;
    const int64_t begin = rule.operand(indices).rank();
    if (row && !rule.needRank(data, begin + std::ssize(*row))) return;
    if (!row) row.emplace();
    for (int64_t i = 0; begin + i < rule.operand(data).rank(); ++i) {
      if (i == std::ssize(*row)) row->push_back(rule.newFactor(FactorRole::Parallel));
      rule.join((*row)[i], data, begin + i);
    }
  }
  int64_t rows = places ? 0 : kDynamic;
  if (places) {
    const HashSet<int64_t> named(places->begin(), places->end());
    while (named.contains(rows)) ++rows;
    if (std::cmp_less(rows, named.size())) rule.fail(ShapeFaults::Argument, {0}) << "has no row for the index " << rows;
  }
  if (!row) return;
  if (!places && writtenShape(rule).rank() > 0) rule.tolerate(ShapeFaults::Result);
  rule.giveNew(rows);
  for (const Factor factor : *row) rule.give(factor);
}

constexpr ShapeRow kSliceShapes[] = {
    {"Slice", "*,N,N", slices, ShapeFaults::None},
    {"StridedSlice", "*,?,?,?", slicesWithSteps, ShapeFaults::None},
    {"StridedSliceGrad", "?,?,?,?", undoesSlice, ShapeFaults::None},
    {"Gather", "", [](OpRule& rule) { families::gather(rule, {{0}}, 0); }},
    {"GatherV2", "*,*,~", gathers, allBut(ShapeFaults::Argument)},
    {"GatherNd", "", gathersByTuples},
    {"TensorScatterUpdate", "", scatters, ShapeFaults::Result},
    {"TensorScatterAdd TensorScatterMax TensorScatterMin TensorScatterSub", "", scatters},
    {"InplaceAdd", "", likeFirst, ShapeFaults::None},
    {"InplaceSub InplaceUpdate TensorStridedSliceUpdate", "", likeFirst},
    {"DynamicStitch", "", stitches, ShapeFaults::None},
};

}  // namespace

std::span<const ShapeRow> sliceShapes() { return kSliceShapes; }

}  // namespace irpad::tf
