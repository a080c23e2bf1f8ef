#include "semantics/kernels/ruled_op.h"

namespace irpad {

Tensor RuledOp::operandLike(size_t index, size_t result) const {
  return kernels::convert(computation, operand(index), resultElements[result]);
}

std::vector<Tensor> RuledOp::operandsLikeResults(size_t first) const {
  std::vector<Tensor> tensors;
  for (size_t i = 0; i < resultElements.size(); ++i) tensors.push_back(operandLike(first + i, i));
  return tensors;
}

void RuledOp::give(const Tensor& result) const {
  const size_t index = computation.results.size();
  if (index == resultElements.size() || (!result.isSplat() && result.count() != countOf(resultShape(index)))) return;
  computation.give(kernels::convert(computation, result, resultElements[index]).reshaped(resultShape(index)));
}

void RuledOp::give(std::span<const Tensor> results) const {
  for (const Tensor& result : results) give(result);
}

std::vector<DimensionRule::Link> RuledOp::linksOf(size_t tensor) const {
  std::vector<DimensionRule::Link> links;
  for (const DimensionRule::Link& link : rule.links().subspan(details.firstLink)) {
    if (link.tensor == tensor) links.push_back(link);
  }
  return links;
}

std::vector<int64_t> RuledOp::workedDimensions(size_t tensor) const {
  std::vector<int64_t> dimensions;
  for (const DimensionRule::Link& link : linksOf(tensor)) {
    if (rule.roleOf(link.factor) != FactorRole::Parallel) dimensions.push_back(link.dimension);
  }
  return dimensions;
}

FactorLoops::FactorLoops(const RuledOp& op) : op(op) {
  for (const DimensionRule::Link& link : op.linksOf(op.operandCount())) placeOf(link.factor);
}

size_t FactorLoops::placeOf(Factor factor) {
  const size_t place = std::ranges::find(factors, factor) - factors.begin();
  if (place == factors.size()) {
    factors.push_back(factor);
    sizes.push_back(op.rule.sizeOf(factor));
  }
  return place;
}

Strided FactorLoops::walk(size_t tensor, Shape shape) const {
  Strided walk{0, std::vector<int64_t>(factors.size())};
  std::vector<int64_t> steps = Strided::whole(shape).strides;
  const std::vector<DimensionRule::Link> links = op.linksOf(tensor);
  // Of the factors of one dimension, the last takes the shortest steps.
  for (size_t i = links.size(); i-- > 0;) {
    const auto& [ignored, dimension, factor] = links[i];
    const size_t place = std::ranges::find(factors, factor) - factors.begin();
    if (place < factors.size()) walk.strides[place] += steps[dimension];
    steps[dimension] *= op.rule.sizeOf(factor);
  }
  return walk;
}

SlidingWindows::SlidingWindows(const RuledOp& op) : computation(op.computation) {
  const Shape shape = op.operand(0).shape();
  places = framedShape = {shape.begin(), shape.end()};
  taps = strides = dilations = std::vector<int64_t>(shape.size(), 1);
  before = after = between = std::vector<int64_t>(shape.size(), 0);
  for (const WindowSlide& slide : op.details.slides) {
    const families::Window& window = slide.window;
    const int64_t d = slide.dimension;
    places[d] = slide.places;
    taps[d] = window.size;
    strides[d] = slide.places > 1 ? window.stride : 1;
    dilations[d] = window.size > 1 ? window.dilation : 1;
    between[d] = window.inputDilation - 1;
    const int64_t spread = shape[d] == 0 ? 0 : (shape[d] - 1) * window.inputDilation + 1;
    const int64_t reach = productOfSizes(window.size - 1, window.dilation);
    framedShape[d] = sumOfSizes((slide.places - 1) * window.stride + 1, reach);
    if (framedShape[d] == kDynamic) continue;
    const bool isCentred = window.padding == families::Window::Padding::Same;
    before[d] = isCentred ? std::max<int64_t>(framedShape[d] - spread, 0) / 2 : window.before;
    after[d] = framedShape[d] - spread - before[d];
  }
}

std::optional<Tensor> SlidingWindows::frame(const Tensor& input, const Tensor& padding) const {
  if (!PartialShape(framedShape).isStatic() || !computation.hasRoomFor(input.elementType(), framedShape))
    return std::nullopt;
  return kernels::pad(input, padding, before, after, between);
}

Tensor SlidingWindows::tapOf(const Tensor& framed, Shape tap) const {
  std::vector<int64_t> starts = dilations;
  for (size_t d = 0; d < starts.size(); ++d) starts[d] *= tap[d];
  return kernels::slice(framed, starts, places, strides).flattened();
}

}  // namespace irpad
