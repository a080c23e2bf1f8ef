// Ops that rearrange, join and cut tensors, or tell their shapes.

#include <algorithm>

#include "builtin/elements.h"
#include "dialects/tf/shapes.h"

namespace irpad::tf {
namespace {

/// For a family whose argument is the second operand.
template <void (*Family)(DimensionRule&, const RuleArgument&)>
void steered(OpRule& rule) {
  if (const auto argument = rule.argumentIn(1)) Family(rule, *argument);
}

/// Where the argument is not even of a known length, the rank still stays.
template <void (*Family)(DimensionRule&, const RuleArgument&)>
void steeredByDimension(OpRule& rule) {
  const RuleArgument unknown{std::vector(rule.operand(0).rank(), kUnknownValue), {1}};
  const auto argument = rule.argumentIn(1);
  if (argument || rule.operand(0).hasRank()) Family(rule, argument.value_or(unknown));
}

/// Unless both the operand and the result have a rank, the verifier does not read the argument.
template <void (*Family)(DimensionRule&, const RuleArgument&)>
void steeredIfRanked(OpRule& rule) {
  if (!rule.operand(0).hasRank() || !writtenShape(rule).hasRank()) {
    rule.tolerate(ShapeFaults::All);
  }
  steeredByDimension<Family>(rule);
}

void tiles(OpRule& rule) {
  needOneForEachDimension(rule, 1);
  steeredIfRanked<families::tile>(rule);
}

/// The verifier counts elements only to work out a -1, or against a result whose sizes are all written.
void reshapes(OpRule& rule) {
  if (rule.resultCount() != 1) return;
  const int64_t present = rule.operand(0).elementCount();
  const int64_t written = rule.writtenResult(0).elementCount();
  if (const auto shape = rule.argumentIn(1)) {
    const auto has = [&](int64_t size) { return std::count(shape->values.begin(), shape->values.end(), size) > 0; };
    if (written == kDynamic && (!has(-1) || has(0))) rule.tolerate(ShapeFaults::Clash);
    families::reshape(rule, *shape);
  }
  if (rule.result(0).isStatic() || present == kDynamic || written == kDynamic || present == written) return;
  const RulePlace result{rule.operandCount()};
  rule.fail(ShapeFaults::Clash, result, {0})
      << "has " << counted(present, "element") << " in " << rule.nameOf({0}) << ", but " << written << " in its result";
}

/// Small tensors of integers are put together to make shapes, so their elements are followed.
void giveJoinedValues(OpRule& rule, families::Operands operands) {
  if (rule.fault() || rule.resultCount() != 1 || rule.result(0).rank() != 1) return;
  std::vector<int64_t> values;
  for (size_t i = operands.begin; i < std::min(operands.end, rule.operandCount()); ++i) {
    const auto part = rule.argumentIn(i);
    if (!part || std::ssize(values) > kMaxRank) return;
    values.insert(values.end(), part->values.begin(), part->values.end());
  }
  rule.giveValues(std::move(values));
}

/// The verifier does not read the axis, and lets the operands differ in any one dimension.
void concatenate(OpRule& rule, size_t axis, families::Operands operands) {
  if (!rule.needRankAtMost(axis, 1)) return;
  std::vector<int64_t> sizes;
  std::optional<size_t> differing;
  for (size_t i = operands.begin; i < std::min(operands.end, rule.operandCount()); ++i) {
    const Shape own = rule.operand(i).sizes();
    sizes.resize(std::max(sizes.size(), own.size()), kDynamic);
    for (size_t dimension = 0; dimension < own.size(); ++dimension) {
      if (sizes[dimension] == kDynamic) sizes[dimension] = own[dimension];
      if (own[dimension] == kDynamic || own[dimension] == sizes[dimension]) continue;
      if (std::exchange(differing, dimension).value_or(dimension) != dimension) rule.tolerate(ShapeFaults::None);
    }
  }
  const RuleArgument joint = scalarIn(rule, axis);
  // With an axis that is not known, it can only be the one that differs.
  const bool isImplied = !joint.isKnown() && differing;
  families::concatenate(rule, isImplied ? RuleArgument{{static_cast<int64_t>(*differing)}, joint.place} : joint,
                        operands);
  giveJoinedValues(rule, operands);
}

void concatenatesByLast(OpRule& rule) {
  if (rule.operandCount() > 0) concatenate(rule, rule.operandCount() - 1, {0, rule.operandCount() - 1});
}

void findsOffsets(OpRule& rule) {
  const Factor length = rule.newFactor(FactorRole::Whole);
  for (size_t i = 1; i < rule.operandCount(); ++i) {
    if (!rule.operand(i).hasRank() || !rule.needRank(i, 1)) continue;
    rule.join(length, i, 0);
    rule.give(length, rule.size(i, 0), i - 1);
  }
}

void packs(OpRule& rule) {
  families::stack(rule, axisAttribute(rule));
  giveJoinedValues(rule, {});
}

void unpacks(OpRule& rule) {
  families::unstack(rule, axisAttribute(rule));
  const auto values = rule.operand(0).rank() == 1 && !rule.fault() ? rule.argumentIn(0) : std::nullopt;
  for (int64_t i = 0; values && i < values->size(); ++i) rule.giveValues({(*values)[i]}, i);
}

void splitsUnevenly(OpRule& rule) {
  const RuleArgument unknown{std::vector(rule.resultCount(), kUnknownValue), {1}};
  const RuleArgument sizes = rule.argumentIn(1).value_or(unknown);
  if (!rule.operand(0).hasRank()) rule.tolerate(ShapeFaults::All);
  if (rule.needRank(1, 1) && rule.needLength(sizes, std::ssize(unknown.values), "one for each result")) {
    families::split(rule, scalarIn(rule, 2), &sizes);
  }
}

void squeezes(OpRule& rule) {
  families::dropUnitDimensions(rule, rule.argument("squeeze_dims").value_or(RuleArgument()));
}

void encodesOneHot(OpRule& rule) {
  const int64_t depth = sizeIn(rule, 1);
  const int64_t rank = rule.operand(0).rank();
  const RuleArgument axis = axisAttribute(rule, -1);
  const auto added = rule.operand(0).hasRank() ? rule.needAxis(axis[0], rank + 1, axis.place) : std::nullopt;
  if (!added) return;
  giveDimensions(rule, 0, 0, *added);
  rule.giveNew(depth);
  giveDimensions(rule, 0, *added, rank);
}

/// A wider element takes the place of a last dimension of narrower ones.
void castsBits(OpRule& rule) {
  if (rule.operandCount() != 1 || rule.resultCount() != 1 || !rule.operand(0).hasRank()) return;
  const ElementLayout from(elementTypeOrSelf(rule.originOf(0).value->type()));
  const ElementLayout to(elementTypeOrSelf(rule.originOf(1).value->type()));
  if (!from.isNumeric() || !to.isNumeric() || from.elementBytes() == 0 || to.elementBytes() == 0) return;
  if (!rule.operand(0).isStatic() || !rule.writtenResult(0).isStatic()) rule.tolerate(ShapeFaults::All);
  const auto gained = static_cast<int64_t>(from.elementBytes() / to.elementBytes());
  if (gained == 0 && !rule.needRankAtLeast(0, 1)) return;
  const int64_t kept = rule.operand(0).rank() - (gained == 0 ? 1 : 0);
  giveDimensions(rule, 0, 0, kept);
  if (gained > 1) rule.giveNew(gained);
  if (gained > 0) return;
  rule.join(rule.newFactor(FactorRole::Whole, static_cast<int64_t>(to.elementBytes() / from.elementBytes())), 0, kept);
}

// Shapes as values

void giveShapeAsValue(OpRule& rule, PartialShape shape, size_t result) {
  // The verifier takes any vector for the shape of a scalar.
  if (result < rule.resultCount() && shape.hasRank() && shape.rank() == 0 && rule.writtenResult(result).rank() == 1 &&
      rule.writtenResult(result).sizes()[0] > 0) {
    rule.tolerate(ShapeFaults::Result);
  }
  rule.giveNew(shape.hasRank() ? shape.rank() : kDynamic, result);
  if (!shape.hasRank()) return;
  std::vector<int64_t> values(shape.sizes().begin(), shape.sizes().end());
  std::replace(values.begin(), values.end(), kDynamic, kUnknownValue);
  rule.giveValues(std::move(values), result);
}

void tellsShapes(OpRule& rule) {
  for (size_t i = 0; i < rule.resultCount(); ++i) giveShapeAsValue(rule, rule.operand(i), i);
}

void giveCount(OpRule& rule, int64_t count) {
  rule.giveRank();
  if (count != kDynamic) rule.giveValues({count});
}

/// Each result lists the axes along which one of two shapes was stretched, or has a size of 1.
void findsStretchedAxes(OpRule& rule) {
  const std::array shapes{rule.argumentIn(0), rule.argumentIn(1)};
  if (!shapes[0] || !shapes[1] || !shapes[0]->isKnown() || !shapes[1]->isKnown()) {
    return families::signature(rule, "*->?,?");
  }
  const int64_t rank = std::max(shapes[0]->size(), shapes[1]->size());
  std::array<std::vector<int64_t>, 2> axes;
  for (int64_t axis = 0; axis < rank && shapes[0]->values != shapes[1]->values; ++axis) {
    std::array<int64_t, 2> sizes{};
    for (const size_t i : {0, 1}) {
      const int64_t own = axis - rank + shapes[i]->size();
      sizes[i] = own < 0 ? 1 : (*shapes[i])[own];
      if (sizes[i] == 1) axes[i].push_back(axis);
    }
    if (sizes[0] == sizes[1] || sizes[0] == 1 || sizes[1] == 1) continue;
    rule.fail(ShapeFaults::Clash, {1}, {0}) << "cannot broadcast the size " << sizes[0] << " in " << rule.nameOf({0})
                                            << " with the " << sizes[1] << " in " << rule.nameOf({1});
  }
  for (const size_t i : {0, 1}) {
    rule.giveNew(std::ssize(axes[i]), i);
    rule.giveValues(std::move(axes[i]), i);
  }
}

// Blocks of space

/// Moves blocks between the batch and the dimensions after it. `margins` pad those before, or crop them after.
void moveBlocks(OpRule& rule, const RuleArgument& blocks, size_t margins, bool intoBatch) {
  const RuleArgument amounts = rule.argumentIn(margins).value_or(RuleArgument{{}, {margins}});
  if (!rule.needAtLeast(blocks, 1) || !rule.needAtLeast(amounts, 0)) return;
  if (!rule.needRankAtLeast(0, blocks.size() + 1)) return;
  std::vector<int64_t> sizes(rule.operand(0).sizes().begin(), rule.operand(0).sizes().end());
  const auto divide = [&](int64_t dimension, int64_t size, int64_t by) {
    if (size == kDynamic || by < 1) return kDynamic;
    if (size % by == 0) return size / by;
    rule.fail(ShapeFaults::Clash, {0, dimension}, blocks.place)
        << "cannot cut dimension " << dimension << " of " << rule.nameOf({0}) << ", of size " << size
        << (size == rule.size(0, dimension) ? "" : " with its padding") << ", into blocks of " << by;
    return kDynamic;
  };
  int64_t volume = 1;
  for (int64_t i = 0; i < blocks.size(); ++i) {
    const int64_t margin = 2 * i + 1 < amounts.size() ? sumOfSizes(amounts[2 * i], amounts[2 * i + 1]) : kDynamic;
    int64_t& size = sizes[i + 1];
    volume = productOfSizes(volume, blocks[i]);
    if (intoBatch) {
      size = divide(i + 1, sumOfSizes(size, margin), blocks[i]);
      continue;
    }
    const int64_t whole = productOfSizes(size, blocks[i]);
    size = whole == kDynamic || margin == kDynamic ? kDynamic : whole - margin;
    if (whole != kDynamic && margin > whole) {
      rule.fail(ShapeFaults::Clash, {0, i + 1}, amounts.place)
          << "crops " << margin << " off dimension " << i + 1 << ", which comes to only " << whole;
    }
    const PartialShape written = writtenShape(rule);
    if (whole == kDynamic || size != kDynamic || written.rank() <= i + 1 || written.sizes()[i + 1] <= whole) continue;
    rule.fail(ShapeFaults::Clash, {rule.operandCount(), i + 1}, {0, i + 1})
        << "can make at most " << whole << " of dimension " << i + 1 << " of " << rule.nameOf({0})
        << ", but its result has " << written.sizes()[i + 1];
  }
  sizes[0] = intoBatch ? productOfSizes(sizes[0], volume) : divide(0, sizes[0], volume);
  families::resize(rule, sizes);
}

template <bool IntoBatch>
void movesSquares(OpRule& rule) {
  const int64_t size = rule.integer("block_size").value_or(kUnknownValue);
  if (rule.needRank(0, 4)) moveBlocks(rule, {{size, size}, {.attribute = "block_size"}}, 1, IntoBatch);
}

template <bool IntoBatch>
void movesBlocks(OpRule& rule) {
  if (const auto blocks = rule.argumentIn(1)) moveBlocks(rule, *blocks, 2, IntoBatch);
}

constexpr ShapeRow kArrayShapes[] = {
    {"OnesLike RandomShuffle ZerosLike", "", sameShapes, ShapeFaults::None},
    {"Bitcast", "", castsBits, ShapeFaults::None},
    unverified("InvertPermutation", "N->N", "?"),
    {"MatrixBandPart", "...mn,,->...mn"},
    {"ReverseV2", "", steered<families::along>},
    {"ReverseSequence Roll MatrixSetDiag MatrixSetDiagV2 MatrixSetDiagV3", "", likeFirst},
    unverified("MatrixDiag", "...N->...NN"),
    unverified("Unique", "N->?,N"),
    {"Where", "",
     [](OpRule& rule) {
       rule.giveNew(kDynamic);
       rule.giveNew(rule.operand(0).hasRank() ? rule.operand(0).rank() : kDynamic);
     }},
    {"OneHot", "*,,,", encodesOneHot, ShapeFaults::Result},
    {"Fill", "?,", shapedBy<0>},
    {"RandomUniform", "?", shapedBy<0>},
    {"Empty RandomStandardNormal RandomUniformInt StatelessRandomNormal StatelessRandomNormalV2 StatelessRandomUniform "
     "StatelessRandomUniformInt StatelessRandomUniformIntV2 StatelessRandomUniformV2 StatelessTruncatedNormal "
     "StatelessTruncatedNormalV2 TruncatedNormal",
     "", shapedBy<0>},
    {"SparseToDense", "", shapedBy<1>},
    {"ScatterNd", "", shapedBy<2>},

    {"Reshape", "*,?", reshapes, ShapeFaults::None},
    {"Transpose", "*,?", steeredIfRanked<families::transpose>, ShapeFaults::None},
    {"ConjugateTranspose", "", steeredByDimension<families::transpose>},
    {"ExpandDims", "", [](OpRule& rule) { families::insertUnitDimensions(rule, scalarIn(rule, 1)); }},
    {"Squeeze", "", squeezes, ShapeFaults::Clash | ShapeFaults::Result},
    {"BroadcastTo", "", steered<families::broadcastTo>},
    {"Tile", "*,?", tiles, ShapeFaults::None},
    {"MirrorPad Pad PadV2", "*,??", steered<families::pad>},

    {"Concat", "", [](OpRule& rule) { concatenate(rule, 0, {1}); }, allBut(ShapeFaults::Rank)},
    {"ConcatV2", "", concatenatesByLast, allBut(ShapeFaults::Rank)},
    {"ConcatOffset", ",*", findsOffsets, ShapeFaults::None},
    {"Pack", "", packs, ShapeFaults::Result},
    {"Unpack", "", unpacks, ShapeFaults::Result},
    {"Split", ",*", [](OpRule& rule) { families::split(rule, scalarIn(rule, 0), nullptr, 1); }, ShapeFaults::Result},
    {"SplitV", "*,*,", splitsUnevenly, ShapeFaults::Result},

    {"Shape ShapeN", "", tellsShapes, ShapeFaults::None},
    {"VariableShape", "", [](OpRule& rule) { giveShapeAsValue(rule, rule.heldBy(0), 0); }, ShapeFaults::None},
    {"Size", "", [](OpRule& rule) { giveCount(rule, rule.operand(0).elementCount()); }, ShapeFaults::None},
    {"Rank", "", [](OpRule& rule) { giveCount(rule, rule.operand(0).hasRank() ? rule.operand(0).rank() : kDynamic); }},
    {"BroadcastGradientArgs", "?,?", findsStretchedAxes, ShapeFaults::None},
    unverified("BroadcastArgs", "?,?->?"),

    {"BatchToSpace", "????,22", movesSquares<false>, ShapeFaults::None},
    {"SpaceToBatch", "", movesSquares<true>},
    {"BatchToSpaceND", "*,M,M2", movesBlocks<false>},
    {"SpaceToBatchND", "*,M,M2", movesBlocks<true>, ShapeFaults::Result},
};

}  // namespace

std::span<const ShapeRow> arrayShapes() { return kArrayShapes; }

}  // namespace irpad::tf
