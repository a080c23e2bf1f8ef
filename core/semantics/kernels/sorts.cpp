// Sorting by Batcher's network of odd-even merges. Its comparisons do not depend on each other's outcomes, so a body
// makes those of a whole stage at once, and any body, even an inconsistent one, leaves a permutation.

#include "builtin/types.h"
#include "semantics/kernels/ruled_op.h"

namespace irpad::kernels {
namespace {

class Sorter {
 public:
  Sorter(Computation& computation, std::span<const Tensor> inputs, ElementBody& isBefore)
      : computation_(computation), inputs_(inputs), isBefore_(isBefore) {}

  /// For each position, that of the element which belongs there. Nothing if the run has stopped.
  std::optional<std::vector<int64_t>> sortAlong(int64_t dimension) {
    const Shape shape = inputs_[0].shape();
    const Type index = IndexType::get(inputs_[0].elementType().context());
    if (!computation_.hasRoomFor(index, std::array{countOf(shape), int64_t{4}})) return std::nullopt;
    std::vector<int64_t> rows(shape.begin(), shape.end());
    Strided walk = Strided::whole(shape);
    std::swap(rows[dimension], rows.back());
    std::swap(walk.strides[dimension], walk.strides.back());
    const std::vector<int64_t> places = order_ = positionsOf(rows, walk);
    const size_t length = rows.back();
    for (size_t run = 1; run < length; run *= 2) {
      for (size_t gap = run; gap > 0; gap /= 2) {
        if (!exchange(length, run, gap)) return std::nullopt;
      }
    }
    std::vector<int64_t> sources(places.size());
    for (size_t i = 0; i < places.size(); ++i) sources[places[i]] = order_[i];
    return sources;
  }

 private:
  /// One stage of merging runs of that length in pairs.
  bool exchange(size_t length, size_t run, size_t gap) {
    std::vector<size_t> lefts;
    std::vector<int64_t> left, right;
    for (size_t row = 0; row < order_.size(); row += length) {
      for (size_t i = gap % run; i + gap < length; ++i) {
        const bool isLeft = ((i - gap % run) & gap) == 0 && (i ^ (i + gap)) < 2 * run;
        if (!isLeft) continue;
        lefts.push_back(row + i);
        left.push_back(order_[row + i]);
        right.push_back(order_[row + i + gap]);
      }
    }
    if (lefts.empty()) return true;
    std::vector<Tensor> arguments;
    for (const Tensor& input : inputs_) arguments.insert(arguments.end(), {take(input, left), take(input, right)});
    const auto forward = isBefore_.apply(std::ssize(left), arguments);
    for (size_t i = 0; i < arguments.size(); i += 2) std::swap(arguments[i], arguments[i + 1]);
    const auto backward = forward ? isBefore_.apply(std::ssize(left), arguments) : std::nullopt;
    if (!backward || backward->empty() || !computation_.spend(std::ssize(order_) * std::ssize(arguments))) return false;
    for (size_t i = 0; i < lefts.size(); ++i) {
      const bool isRightFirst = backward->front().at(i)[0] != 0;
      const bool isTie = isRightFirst == (forward->front().at(i)[0] != 0);
      if (isTie ? right[i] < left[i] : isRightFirst) std::swap(order_[lefts[i]], order_[lefts[i] + gap]);
    }
    return true;
  }

  Computation& computation_;
  std::span<const Tensor> inputs_;
  ElementBody& isBefore_;
  /// Positions in the inputs, row after row.
  std::vector<int64_t> order_;
};

}  // namespace

void sort(const RuledOp& op, ElementBody& isBefore) {
  if (op.operandCount() != op.resultElements.size()) return;
  const std::vector<Tensor> inputs = op.operandsLikeResults(0);
  if (const auto sources = Sorter(op.computation, inputs, isBefore).sortAlong(op.workedDimensions().front())) {
    for (const Tensor& input : inputs) op.give(take(input, *sources));
  }
}

std::vector<Tensor> keepBest(Computation& computation, const Tensor& input, Shape shape, bool wantsGreatest) {
  const size_t last = input.rank() - 1;
  const auto isBetter = [&](const Tensor& x, const Tensor& y) {
    return Calculator(computation).compareInTotalOrder(wantsGreatest ? "GT" : "LT", x, y);
  };
  FormulaBody body(isBetter);
  const auto sources = Sorter(computation, {&input, 1}, body).sortAlong(last);
  if (!sources) return {};
  std::vector<Tensor> best{input, iota(IndexType::get(input.elementType().context()), input.shape(), last)};
  for (Tensor& each : best)
    each = slice(take(each, *sources).reshaped(input.shape()), std::vector<int64_t>(input.rank()), shape);
  return best;
}

}  // namespace irpad::kernels
