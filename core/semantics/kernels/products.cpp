// Every product is one contraction: its factors are the loops, and its links say how they go through each tensor.

#include "builtin/types.h"
#include "semantics/kernels/ruled_op.h"

namespace irpad::kernels {
namespace {

Type typeOfSums(const RuledOp& op) {
  const ElementLayout result(op.resultElements[0]);
  const ElementLayout& lhs = op.operand(0).layout();
  if (result.isComplex || result.width > 64 || isSignlessInteger(result.numberType, 1)) return op.resultElements[0];
  if (!result.format) return IntegerType::get(result.numberType.context(), 64);
  return FloatType::named(result.numberType.context(), std::max(result.width, lhs.width) > 32 ? "f64" : "f32");
}

class Product {
 public:
  explicit Product(const RuledOp& op)
      : op_(op),
        loops_(op),
        sums_(Tensor::zeros(typeOfSums(op), op.resultShape())),
        lhs_(convert(op.computation, op.operand(0), sums_.elementType())),
        rhs_(op.operandCount() > 1 ? convert(op.computation, op.operand(1), sums_.elementType())
                                   : Tensor::ofNumber(sums_.elementType(), 1)) {
    for (const DimensionRule::Link& link : op.rule.links().subspan(op.details.firstLink)) {
      if (link.tensor < op.operandCount()) loops_.placeOf(link.factor);
    }
    to_ = loops_.walk(op.operandCount(), op.resultShape());
    fromLhs_ = loops_.walk(0, lhs_.shape());
    fromRhs_ = op.operandCount() > 1 ? loops_.walk(1, rhs_.shape()) : fromLhs_;
  }

  void run() {
    if (!op_.computation.hasRoomFor(sums_.elementType(), sums_.shape())) return;
    if (rhs_.count() == 0) return op_.give(sums_);
    if (op_.details.kind == RuleKind::Convolution && !slideFilter()) return;
    const bool isNative = !sums_.layout().isComplex && sums_.layout().width <= 64;
    if (!op_.computation.spend(countOf(std::array{countOf(loops_.sizes), isNative ? 1 : kCostOfExactLane}))) return;
    if (!op_.details.ragged) {
      contract(loops_.sizes, sums_, to_, lhs_, fromLhs_, rhs_, fromRhs_);
    } else if (!runGroups()) {
      return;
    }
    op_.give(sums_);
  }

 private:
  size_t loopAlong(RulePlace place) {
    const std::vector<DimensionRule::Link> links = op_.linksOf(place.tensor);
    return loops_.placeOf(std::ranges::find(links, place.dimension, &DimensionRule::Link::dimension)->factor);
  }

  /// An index into the padded input is `place * stride + tap * dilation`, which is again a walk with fixed steps.
  bool slideFilter() {
    const SlidingWindows windows(op_);
    std::optional<Tensor> framed = windows.frame(lhs_, Tensor::zeros(lhs_.elementType(), {}));
    if (!framed) return false;
    lhs_ = std::move(*framed);
    fromLhs_ = loops_.walk(0, lhs_.shape());
    for (const WindowSlide& slide : op_.details.slides) {
      const size_t place = loopAlong(slide.output);
      const size_t tap = loopAlong(slide.taps);
      loops_.sizes[place] = slide.places;
      fromLhs_.strides[tap] = fromLhs_.strides[place] * windows.dilations[slide.dimension];
      fromLhs_.strides[place] *= windows.strides[slide.dimension];
      if (!slide.window.isReversed) continue;
      fromRhs_.offset += (loops_.sizes[tap] - 1) * fromRhs_.strides[tap];
      fromRhs_.strides[tap] *= -1;
    }
    return true;
  }

  /// Each group is a contraction over its own stretch of the ragged factor.
  bool runGroups() {
    const Tensor& sizes = op_.operand(2);
    if (sizes.rank() != 1 || !op_.computation.spend(countOf(std::array{sizes.count(), kCostOfExactLane}))) return false;
    const size_t ragged = loops_.placeOf(*op_.details.ragged);
    const size_t groups = loopAlong({2, 0});
    const int64_t length = loops_.sizes[ragged];
    std::vector<int64_t> starts(loops_.sizes.size());
    loops_.sizes[groups] = 1;
    const auto shifted = [&](const Strided& walk) { return Strided{walk.positionOf(starts), walk.strides}; };
    for (int64_t& group = starts[groups]; group < sizes.count(); ++group) {
      loops_.sizes[ragged] = std::clamp<int64_t>(sizes.indexAt(group), 0, length - starts[ragged]);
      contract(loops_.sizes, sums_, shifted(to_), lhs_, shifted(fromLhs_), rhs_, shifted(fromRhs_));
      starts[ragged] += loops_.sizes[ragged];
    }
    return true;
  }

  const RuledOp& op_;
  FactorLoops loops_;
  Tensor sums_, lhs_, rhs_;
  Strided to_, fromLhs_, fromRhs_;
};

}  // namespace

void multiply(const RuledOp& op) { Product(op).run(); }

}  // namespace irpad::kernels
