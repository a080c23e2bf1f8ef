// Ops that stand for XLA's own. Only what TensorFlow's verifier demands of them is checked.

#include "dialects/tf/shapes.h"
#include "semantics/factor_lists.h"

namespace irpad::tf {
namespace {

bool isConstantOperand(const OpRule& rule, size_t operand) {
  const auto argument = rule.argumentIn(operand);
  return argument && argument->isKnown();
}

/// The operands from `begin` have a number for each dimension of the first, and the one at `padding` has two.
void needWindows(OpRule& rule, size_t begin, size_t padding) {
  for (size_t i = begin; i <= padding && rule.operand(0).hasRank(); ++i) {
    rule.tolerate(isConstantOperand(rule, i) ? ShapeFaults::None : ShapeFaults::All);
    if (i < padding) needOneForEachDimension(rule, i);
    if (i == padding && rule.needRank(i, 2)) rule.join(rule.newFactor(FactorRole::Whole, 2), i, 1);
  }
}

void convolvesInXla(OpRule& rule) {
  for (size_t i = 2; i <= 6; ++i) {
    if (!isConstantOperand(rule, i)) rule.tolerate(ShapeFaults::All);
  }
  families::signature(rule, "*,*,?,?2,?,?,");
}

/// The first `count` operands have one shape. The verifier compares only those whose sizes are all written.
void needSameInputs(OpRule& rule, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if (!rule.operand(i).isStatic()) rule.tolerate(ShapeFaults::All);
  }
  const std::optional<int64_t> rank = families::needOneRank(rule, {0, count});
  for (int64_t dimension = 0; dimension < rank; ++dimension) families::sharedFactor(rule, {0, count}, dimension);
}

void reducesSeveral(OpRule& rule) {
  const size_t count = rule.operandCount() / 2;
  needSameInputs(rule, count);
  for (size_t i = count; i < rule.operandCount(); ++i) rule.needRank(i, 0);
  const auto axes = rule.argument("dimensions_to_reduce");
  if (!axes || !rule.needRankAtLeast(0, axes->size())) return;
  rule.tolerate(ShapeFaults::All);
  families::reduce(rule, *axes, false);
}

void sortsSeveral(OpRule& rule) {
  if (rule.operandCount() == 0) return;
  const size_t axis = rule.operandCount() - 1;
  if (isConstantOperand(rule, axis)) rule.needRank(axis, 0);
  needSameInputs(rule, axis);
  families::elementwise(rule, {0, axis});
}

void setsDynamicSize(OpRule& rule) {
  if (!rule.operand(0).hasRank()) return;
  const RuleArgument axis = scalarIn(rule, 1);
  const auto dimension = rule.needAtLeast(axis, 0) ? rule.needAxis(axis[0], rule.operand(0).rank(), axis.place) : 0;
  std::vector<int64_t> sizes(rule.operand(0).rank(), kDynamic);
  for (int64_t i = 0; dimension && i < std::ssize(sizes); ++i) sizes[i] = i == dimension ? kDynamic : rule.size(0, i);
  families::resize(rule, sizes);
}

void setsBounds(OpRule& rule) {
  if (rule.needRankAtMost(0, 2)) needOneForEachDimension(rule, 1);
}

/// The operand of the lower rank gains dimensions of size 1, and its own go where the third operand says.
void preparesBroadcast(OpRule& rule) {
  const auto places = rule.argumentIn(2);
  if (!places || !places->isKnown() || !rule.operand(0).hasRank() || !rule.operand(1).hasRank()) return;
  const size_t lower = rule.operand(0).rank() < rule.operand(1).rank() ? 0 : 1;
  const int64_t rank = rule.operand(1 - lower).rank();
  if (places->size() == 0 && (rule.operand(lower).rank() == 0 || rule.operand(lower).rank() == rank)) {
    for (const size_t i : {0, 1}) rule.forward(i, i);
    return;
  }
  if (!rule.needLength(*places, rule.operand(lower).rank(), "one for each dimension of the smaller operand")) return;
  if (!rule.needAtLeast(*places, 0) || !families::needAxes(rule, *places, rank)) return;
  std::vector<int64_t> sizes(rank, 1);
  for (int64_t i = 0; i < places->size(); ++i) sizes[(*places)[i]] = rule.size(lower, i);
  for (const int64_t size : sizes) rule.giveNew(size, lower);
  rule.forward(1 - lower, 1 - lower);
}

constexpr ShapeRow kXlaShapes[] = {
    {"XlaConvV2", "", convolvesInXla, ShapeFaults::None},
    {"XlaReduceWindow", "", [](OpRule& rule) { needWindows(rule, 2, 6); }},
    {"XlaSelectAndScatter", "", [](OpRule& rule) { needWindows(rule, 1, 3); }},
    {"XlaVariadicReduce", "", reducesSeveral},
    {"XlaVariadicReduceV2", "", reducesSeveral, ShapeFaults::None},
    {"XlaVariadicSort", "", sortsSeveral, ShapeFaults::Result},
    {"XlaSetDynamicDimensionSize", "", setsDynamicSize, ShapeFaults::None},
    {"SetStaticDimensionBounds", "", setsBounds, ShapeFaults::None},
    {"XlaBroadcastHelper", "", preparesBroadcast, ShapeFaults::None},
    {"XlaDynamicUpdateSlice XlaSort", "", likeFirst},
};

}  // namespace

std::span<const ShapeRow> xlaShapes() { return kXlaShapes; }

}  // namespace irpad::tf
