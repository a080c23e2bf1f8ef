#pragma once

// Kernels that learn what to do from an op's dimension rule. The rule has turned the op's attributes into factors,
// runs, windows and lookups, and has checked them against the operands. So one kernel serves the op in every dialect.

#include "semantics/kernels/calculator.h"
#include "semantics/rule_details.h"

namespace irpad {

/// An op whose operands are known, with the rule that it has for them. The rule has no fault, every result has a static
/// shape for which there is room, and some result has an element.
struct RuledOp {
  Computation& computation;
  const DimensionRule& rule;
  const RuleDetails& details;
  /// One for each result of the rule.
  std::vector<Type> resultElements;

  size_t operandCount() const { return rule.operandCount(); }
  const Tensor& operand(size_t index) const { return *computation.operands[index]; }
  /// With the elements of a result. Dialects let the two differ in precision.
  Tensor operandLike(size_t index, size_t result = 0) const;
  /// One of those for each result, from operand `first` on.
  std::vector<Tensor> operandsLikeResults(size_t first) const;
  Shape resultShape(size_t index = 0) const { return rule.result(index).sizes(); }
  /// Sets the next result, and gives it the shape and the elements that it should have. `result` may be a splat.
  void give(const Tensor& result) const;
  void give(std::span<const Tensor> results) const;

  /// The links of one tensor, which counts as in `RulePlace`.
  std::vector<DimensionRule::Link> linksOf(size_t tensor) const;
  /// The dimensions of a tensor whose factors are not parallel: those that the op works along.
  std::vector<int64_t> workedDimensions(size_t tensor = 0) const;
};

/// Some factors of a rule, as a nest of loops.
struct FactorLoops {
  /// Those of the first result, in its order.
  explicit FactorLoops(const RuledOp& op);

  /// The factor's place among the loops. If it has none, it is added as the innermost.
  size_t placeOf(Factor factor);
  /// How they go through one of the rule's tensors, if it has that shape.
  Strided walk(size_t tensor, Shape shape) const;

  const RuledOp& op;
  std::vector<Factor> factors;
  std::vector<int64_t> sizes;
};

/// The windows that slide over operand 0. Each list has an item for each of its dimensions.
struct SlidingWindows {
  /// Some window has a place.
  explicit SlidingWindows(const RuledOp& op);

  /// Spreads and pads a tensor like operand 0, so that it holds every window whole. Nothing if there is no room.
  std::optional<Tensor> frame(const Tensor& input, const Tensor& padding) const;
  /// A vector with the element at that `tap` of each window.
  Tensor tapOf(const Tensor& framed, Shape tap) const;

  Computation& computation;
  std::vector<int64_t> places, taps, strides, dilations;
  std::vector<int64_t> before, after, between, framedShape;
};

namespace kernels {

// moves.cpp

/// An operand, transposed and repeated until it lines up with the first result.
Tensor alignedOperand(const RuledOp& op, size_t index);
/// A transposition, a broadcast or a tiling.
void align(const RuledOp& op);
/// A reshape, or a scalar that fills a shape.
void keepOrder(const RuledOp& op);
void reverseAlong(const RuledOp& op);
/// Each result is a box of one operand. Starts that the rule leaves open are the last operands, moved into bounds.
void cut(const RuledOp& op);
/// The inverse: operand 1 is written into operand 0.
void update(const RuledOp& op);
void padWith(const RuledOp& op, const Tensor& padding);
void join(const RuledOp& op);
void stack(const RuledOp& op);
void unstack(const RuledOp& op);
/// The same bits as elements of another width. The lowest bits come first.
Tensor reinterpretBits(const Tensor& source, Type elementType, Shape shape);

// products.cpp

/// A contraction of one operand or two, or a convolution. Floats narrower than `f32` are summed in that.
void multiply(const RuledOp& op);

// lookups.cpp

void gather(const RuledOp& op);
/// There is a table for each result. `combine` takes their elements, and then those of the updates.
void scatter(const RuledOp& op, ElementBody& combine);
/// Combines element `i` of the `updates` into position `positions[i]` of the `tables`. False if the run has stopped.
bool combineAt(Computation& computation, std::span<Tensor> tables, Shape positions, std::span<const Tensor> updates,
               ElementBody& combine);

// reductions.cpp. What gives several tensors gives none if the run has stopped.

/// See `ElementBody::apply`. Its results get the element types of the first arguments.
std::vector<Tensor> applyCombiner(Computation& computation, ElementBody& combine, int64_t lanes,
                                  std::vector<Tensor> first, std::span<const Tensor> second);
/// The results keep the `dimensions`, with a size of 1.
std::vector<Tensor> reduce(Computation& computation, std::vector<Tensor> inputs, std::vector<Tensor> starts,
                           Shape dimensions, ElementBody& combine);
/// The same for one tensor and a function of the `Calculator`. After an obstacle, it gives zeros.
Tensor reduce(Computation& computation, const Tensor& input, const Tensor& start, Shape dimensions,
              std::string_view function);
std::vector<Tensor> reduceWindows(const RuledOp& op, std::vector<Tensor> inputs, std::vector<Tensor> starts,
                                  ElementBody& combine);
void selectAndScatter(const RuledOp& op, ElementBody& keepsFirst, ElementBody& combine);

// sorts.cpp

/// It is stable. `isBefore` takes two elements of each operand.
void sort(const RuledOp& op, ElementBody& isBefore);
/// The greatest or the least elements of each row, in total order, and their indices.
/// `shape` is that of both.
std::vector<Tensor> keepBest(Computation& computation, const Tensor& input, Shape shape, bool wantsGreatest);

// random_bits.cpp

/// The next state, and unsigned numbers of up to 64 bits, as XLA draws them from Philox 4x32-10.
void drawPhilox(const RuledOp& op);

// matrices.cpp. These work in `f64`, and round at the end.

/// The other triangle of the result is zero. A matrix that is not positive definite gives NaNs.
void cholesky(const RuledOp& op, bool isLower);
struct TriangularSystem {
  bool isOnLeft;
  bool isLower;
  bool hasUnitDiagonal;
  bool isTransposed;
  bool isConjugated;
};
void solve(const RuledOp& op, TriangularSystem system);
/// The signal has `lengths` in the last dimensions. It is real if the operand or the result is.
void fourierTransform(const RuledOp& op, Shape lengths, bool isInverse);

}  // namespace kernels
}  // namespace irpad
