#include "semantics/dimension_rule.h"

#include <algorithm>

namespace irpad {
namespace {

Code codeOf(ShapeFaults kind) {
  if (kind == ShapeFaults::Rank) return "shape-rank"_code;
  if (kind == ShapeFaults::Clash || kind == ShapeFaults::Sum) return "shape-clash"_code;
  return kind == ShapeFaults::Argument ? "shape-argument"_code : "shape-result"_code;
}

}  // namespace

bool RuleArgument::isKnown() const { return std::count(values.begin(), values.end(), kUnknownValue) == 0; }

void DimensionRule::clear() {
  tensorCount_ = operandCount_ = 0;
  factors_.clear();
  links_.clear();
  fault_.reset();
  tolerated_ = ShapeFaults::None;
}

DimensionRule::Tensor& DimensionRule::addTensor() {
  if (tensorCount_ == tensors_.size()) tensors_.emplace_back();
  Tensor& tensor = tensors_[tensorCount_++];
  tensor.sizes.clear();
  tensor.hasRank = false;
  return tensor;
}

void DimensionRule::addOperand(PartialShape shape) {
  assert(resultCount() == 0);
  Tensor& tensor = addTensor();
  for (const int64_t size : shape.sizes()) tensor.sizes.push_back(size);
  tensor.hasRank = shape.hasRank();
  ++operandCount_;
}

void DimensionRule::addResult(PartialShape written) { addTensor().written = written; }

bool DimensionRule::needRank(size_t index, int64_t rank) {
  if (fault_ || index >= operandCount_ || rank > kMaxRank) return false;
  Tensor& tensor = tensors_[index];
  if (!std::exchange(tensor.hasRank, true)) tensor.sizes.assign(rank, kDynamic);
  if (std::ssize(tensor.sizes) == rank) return true;
  return fail(ShapeFaults::Rank, {index})
         << "needs " << nameOf({index}) << (rank == 0 ? " to be a scalar" : " to have " + counted(rank, "dimension"))
         << ", but its shape is " << tensor.shape();
}

bool DimensionRule::needRankAtLeast(size_t index, int64_t least) {
  const PartialShape shape = operand(index);
  if (fault_ || !shape.hasRank()) return false;
  if (shape.rank() >= least) return true;
  return fail(ShapeFaults::Rank, {index}) << "needs " << nameOf({index}) << " to have at least "
                                          << counted(least, "dimension") << ", but its shape is " << shape;
}

bool DimensionRule::needRankAtMost(size_t index, int64_t most) {
  if (operand(index).rank() <= most) return !fault_;
  return fail(ShapeFaults::Rank, {index}) << "needs " << nameOf({index}) << " to have at most "
                                          << counted(most, "dimension") << ", but its shape is " << operand(index);
}

bool DimensionRule::needAtLeast(const RuleArgument& argument, int64_t least) {
  for (const int64_t value : argument.values) {
    if (value >= least || value == kUnknownValue) continue;
    return fail(ShapeFaults::Argument, argument.place)
           << "needs " << (argument.size() > 1 ? "each element of " : "") << nameOf(argument.place)
           << " to be at least " << least << ", but has " << value;
  }
  return !fault_;
}

bool DimensionRule::needLength(const RuleArgument& argument, int64_t length, std::string_view why) {
  if (argument.size() == length) return !fault_;
  return fail(ShapeFaults::Argument, argument.place)
         << "needs " << counted(length, "element") << " in " << nameOf(argument.place) << ", " << why << ", but has "
         << argument.size();
}

std::optional<int64_t> DimensionRule::needAxis(int64_t axis, int64_t rank, RulePlace place) {
  if (fault_ || axis == kUnknownValue) return std::nullopt;
  if (-rank <= axis && axis < rank) return axis < 0 ? axis + rank : axis;
  const Report report = fail(ShapeFaults::Argument, place) << "has the axis " << axis << " in " << nameOf(place);
  if (rank == 0) return report << ", but a scalar has no axis";
  return report << ", but with " << counted(rank, "dimension") << " that must be from " << -rank << " to " << rank - 1;
}

Factor DimensionRule::newFactor(FactorRole role, int64_t size) {
  factors_.push_back({role, size});
  return static_cast<Factor>(factors_.size() - 1);
}

Factor DimensionRule::factorOf(size_t operand, int64_t dimension, FactorRole role) {
  const Factor factor = newFactor(role);
  join(factor, operand, dimension);
  return factor;
}

void DimensionRule::join(Factor factor, size_t operand, int64_t dimension) {
  follow(factor, operand, dimension);
  FactorState& state = stateOf(factor);
  const int64_t found = size(operand, dimension);
  if (found == kDynamic || found == state.size) return;
  if (state.size == kDynamic) {
    state.size = found;
    state.origin = {operand, dimension};
    return;
  }
  const bool isSummed = state.role == FactorRole::Reduced;
  const Report report = fail(isSummed ? ShapeFaults::Sum : ShapeFaults::Clash, {operand, dimension}, state.origin);
  if (state.origin.tensor == RulePlace::kNoTensor) {
    report << "needs dimension " << dimension << " of " << nameOf({operand}) << " to have the size " << state.size
           << ", but it has " << found;
    return;
  }
  report << (isSummed ? "sums over" : "lines up") << " dimension " << state.origin.dimension << " of "
         << nameOf(state.origin) << " and dimension " << dimension << " of " << nameOf({operand})
         << ", but their sizes are " << state.size << " and " << found;
}

void DimensionRule::joinOrStretch(Factor factor, size_t operand, int64_t dimension) {
  if (size(operand, dimension) == 1) return noteStretch(factor, operand, dimension);
  if (sizeOf(factor) == 1) stateOf(factor).size = kDynamic;
  join(factor, operand, dimension);
}

void DimensionRule::follow(Factor factor, size_t operand, int64_t dimension) {
  links_.push_back({operand, dimension, factor});
}

void DimensionRule::give(Factor factor, int64_t size, size_t result) { giveProduct({&factor, 1}, size, result); }

void DimensionRule::giveProduct(std::span<const Factor> factors, int64_t size, size_t result) {
  if (result >= resultCount()) return;
  Tensor& tensor = tensors_[operandCount_ + result];
  for (const Factor factor : factors) follow(factor, operandCount_ + result, std::ssize(tensor.sizes));
  tensor.sizes.push_back(size < 0 ? kDynamic : size);
  tensor.hasRank = true;
}

void DimensionRule::giveRank(size_t result) {
  if (result < resultCount()) tensors_[operandCount_ + result].hasRank = true;
}

Report DimensionRule::fail(ShapeFaults kind, RulePlace place, RulePlace other) {
  if (fault_) return {};
  fault_ = ShapeFault{kind, {.code = codeOf(kind)}, place, other, tolerates(kind)};
  return Report(fault_->diagnostic);
}

std::string DimensionRule::nameOf(RulePlace place) const {
  if (!place.attribute.empty()) return inQuotes(place.field.empty() ? place.attribute : place.field);
  return place.tensor < operandCount_ ? concat("operand #", place.tensor)
                                      : concat("result #", place.tensor - operandCount_);
}

/// The operand's dimension whose size it has taken over, if there is one.
RulePlace DimensionRule::originOf(RulePlace place) const {
  for (const Link& link : links_) {
    if (link.tensor != place.tensor || link.dimension != place.dimension) continue;
    const FactorState& state = factors_[static_cast<size_t>(link.factor)];
    if (state.size == size(place.tensor, place.dimension)) return state.origin;
  }
  return {};
}

void DimensionRule::checkResults() {
  const bool mayHideGraver = fault_ && fault_->kind == ShapeFaults::Sum && fault_->isTolerated;
  if (fault_ && (!mayHideGraver || tolerates(ShapeFaults::Result))) return;
  for (size_t index = 0; index < resultCount(); ++index) {
    const PartialShape given = result(index);
    const PartialShape written = writtenResult(index);
    if (couldBeSame(given, written)) continue;
    fault_.reset();
    RulePlace place{operandCount_ + index};
    if (given.rank() == written.rank()) {
      const auto agree = [](int64_t a, int64_t b) { return a == b || a == kDynamic || b == kDynamic; };
      const Shape sizes = given.sizes();
      place.dimension = std::mismatch(sizes.begin(), sizes.end(), written.sizes().begin(), agree).first - sizes.begin();
    }
    const RulePlace origin = originOf(place);
    const Report report = fail(ShapeFaults::Result, place, origin)
                          << "gives " << nameOf(place) << " the shape " << given << ", but its type says " << written;
    if (origin.tensor == RulePlace::kNoTensor) return;
    report << ": the " << written.sizes()[place.dimension] << " must be the " << given.sizes()[place.dimension]
           << " of " << nameOf(origin);
    return;
  }
}

std::string DimensionRule::str() const {
  // Letters go out in the order in which the factors are written, the results' first.
  std::vector<Factor> order;
  const auto spell = [&](size_t tensor) {
    if (!tensors_[tensor].hasRank) return std::string("*");
    std::vector<std::string> dimensions(tensors_[tensor].sizes.size());
    for (const Link& link : links_) {
      if (link.tensor != tensor) continue;
      const size_t number = std::find(order.begin(), order.end(), link.factor) - order.begin();
      if (number == order.size()) order.push_back(link.factor);
      constexpr size_t kLetters = 'z' - 'i' + 1;
      dimensions[link.dimension] +=
          number < kLetters ? concat(char('i' + number)) : concat("z_", number - kLetters + 1);
    }
    std::string text;
    for (size_t i = 0; i < dimensions.size(); ++i) {
      const PartialShape alone(Shape(tensors_[tensor].sizes).subspan(i, 1));
      text += concat(i > 0 ? " " : "", dimensions[i].empty() ? concat(alone) : dimensions[i]);
    }
    return text;
  };
  const auto spellAll = [&](size_t begin, size_t end) {
    std::string text = "(";
    for (size_t tensor = begin; tensor < end; ++tensor) text += concat(tensor > begin ? ", " : "", spell(tensor));
    return text + ")";
  };
  const std::string results = spellAll(operandCount_, tensorCount_);
  return concat(spellAll(0, operandCount_), " -> ", results);
}

}  // namespace irpad
