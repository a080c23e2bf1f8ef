// The ways to move elements that are a choice of strides and no more.

#include <algorithm>
#include <numeric>

#include "semantics/kernels.h"

namespace irpad::kernels {

Tensor broadcast(const Tensor& source, Shape shape, Shape dimensions) {
  const Strided whole = Strided::whole(source.shape());
  Strided from{0, std::vector<int64_t>(shape.size())};
  for (size_t d = 0; d < dimensions.size(); ++d) {
    if (source.shape()[d] != 1) from.strides[dimensions[d]] = whole.strides[d];
  }
  return view(source, shape, from);
}

Tensor broadcast(const Tensor& source, Shape shape) {
  std::vector<int64_t> dimensions(source.rank());
  std::iota(dimensions.begin(), dimensions.end(), shape.size() - source.rank());
  return broadcast(source, shape, dimensions);
}

Tensor transpose(const Tensor& source, Shape permutation) {
  const Strided whole = Strided::whole(source.shape());
  Strided from;
  std::vector<int64_t> shape;
  for (const int64_t d : permutation) {
    shape.push_back(source.shape()[d]);
    from.strides.push_back(whole.strides[d]);
  }
  return view(source, shape, from);
}

Tensor reverse(const Tensor& source, Shape dimensions) {
  std::vector<int64_t> starts(source.rank());
  std::vector<int64_t> steps(source.rank(), 1);
  for (const int64_t d : dimensions) {
    starts[d] = source.shape()[d] - 1;
    steps[d] = -1;
  }
  return slice(source, starts, source.shape(), steps);
}

Tensor slice(const Tensor& source, Shape starts, Shape sizes, Shape steps) {
  return view(source, sizes, Strided::box(source.shape(), starts, steps));
}

void updateSlice(Tensor& target, const Tensor& update, Shape starts, Shape steps) {
  write(target, Strided::box(target.shape(), starts, steps), update);
}

Tensor pad(const Tensor& source, const Tensor& padding, Shape low, Shape high, Shape interior) {
  std::vector<int64_t> shape, firstKept, kept, starts, steps;
  for (size_t d = 0; d < source.rank(); ++d) {
    const int64_t size = source.shape()[d];
    const int64_t step = interior.empty() || size < 2 ? 1 : interior[d] + 1;
    const auto cutBy = [&](int64_t edge) { return edge < 0 ? std::min(size, -(edge + 1) / step + 1) : 0; };
    shape.push_back(low[d] + high[d] + (size == 0 ? 0 : (size - 1) * step + 1));
    firstKept.push_back(cutBy(low[d]));
    kept.push_back(std::max<int64_t>(0, size - cutBy(low[d]) - cutBy(high[d])));
    starts.push_back(low[d] + firstKept[d] * step);
    steps.push_back(step);
  }
  Tensor result = padding.reshaped(shape);
  updateSlice(result, slice(source, firstKept, kept), starts, steps);
  return result;
}

Tensor concatenate(std::span<const Tensor> parts, size_t dimension) {
  std::vector<int64_t> shape(parts[0].shape().begin(), parts[0].shape().end());
  for (const Tensor& part : parts.subspan(1)) shape[dimension] += part.shape()[dimension];
  Tensor result = Tensor::zeros(parts[0].elementType(), shape);
  std::vector<int64_t> starts(shape.size());
  for (const Tensor& part : parts) {
    updateSlice(result, part, starts);
    starts[dimension] += part.shape()[dimension];
  }
  return result;
}

Tensor iota(Type elementType, Shape shape, size_t dimension) {
  if (countOf(shape) == 0) return Tensor(elementType, shape, {});
  Tensor row = Tensor::zeros(IntegerType::get(elementType.context(), 32), shape.subspan(dimension, 1));
  const std::span<uint32_t> indices = row.mutableElements<uint32_t>();
  std::iota(indices.begin(), indices.end(), 0);
  return broadcast(convert(row, elementType), shape, std::array{static_cast<int64_t>(dimension)});
}

}  // namespace irpad::kernels
