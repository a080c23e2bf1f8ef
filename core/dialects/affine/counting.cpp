#include "dialects/affine/counting.h"

#include <algorithm>

#include "builtin/numbers.h"
#include "ir/dense_array.h"

namespace irpad::affine {

Exprs Count::turns() const {
  Exprs counts;
  if (lower.size() != 1) return counts;
  for (const AffineExpr end : upper)
    counts.push_back(simplified(withNumber(AffineKind::CeilDiv, end - lower.front(), step)));
  return counts;
}

std::optional<uint64_t> Count::constantTurns() const {
  std::optional<uint64_t> least;
  for (const AffineExpr count : turns()) {
    if (!count.asConstant()) return std::nullopt;
    least = std::min<uint64_t>(least.value_or(UINT64_MAX), std::max<int64_t>(count.value(), 0));
  }
  return least;
}

bool Count::turnsInGroupsOf(int64_t factor) const {
  if (const std::optional<uint64_t> all = constantTurns()) return *all % static_cast<uint64_t>(factor) == 0;
  return lower.size() == 1 &&
         std::ranges::all_of(turns(), [&](AffineExpr count) { return count.knownDivisor() % factor == 0; });
}

Operation& buildLoopLike(const Builder& builder, ForOp model, const BoundMap& lower, const BoundMap& upper,
                         int64_t step, const Values& initial) {
  Context& context = builder.context();
  Values operands = lower.operands;
  operands.insert(operands.end(), upper.operands.begin(), upper.operands.end());
  operands.insert(operands.end(), initial.begin(), initial.end());
  const std::array<int64_t, 3> groups{std::ssize(lower.operands), std::ssize(upper.operands), std::ssize(initial)};
  Operation& loop = builder.createLike(model.op, std::move(operands), typesOf(initial));
  loop.setAttribute(kLowerBound, lower.map);
  loop.setAttribute(kUpperBound, upper.map);
  loop.setAttribute(kStep, IntegerAttr::get(context, IndexType::get(context), step));
  loop.setAttribute(OpDefinition::kOperandSegmentSizes, DenseArrayAttr::ofIntegers(context, 32, groups));
  return loop;
}

}  // namespace irpad::affine
