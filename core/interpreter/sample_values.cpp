#include "interpreter/sample_values.h"

#include <random>

#include "builtin/numbers.h"

namespace irpad {
namespace {

constexpr int64_t kOpenSize = 4;
/// Sums over more of the numbers 1 to 9 than this are too large for what a model does with them.
constexpr int64_t kMaxCountedElements = 64;

/// The element at each position is the one of `choices` that `pick` names.
Tensor pickEach(Type elementType, Shape shape, std::span<const double> choices, FunctionRef<size_t(int64_t)> pick) {
  std::vector<Tensor> elements;
  for (const double choice : choices) elements.push_back(Tensor::ofNumber(elementType, choice));
  const int64_t count = countOf(shape);
  std::string bytes;
  bytes.reserve(count * elements[0].bytes().size());
  for (int64_t position = 0; position < count; ++position) bytes += elements[pick(position) % elements.size()].bytes();
  return {elementType, shape, std::move(bytes)};
}

std::vector<double> multiples(double unit, int first, int last) {
  std::vector<double> numbers;
  for (int factor = first; factor <= last; ++factor) numbers.push_back(factor * unit);
  return numbers;
}

}  // namespace

std::vector<int64_t> sampleShapeOf(Type type) {
  const auto shaped = type.dyn_cast<ShapedType>();
  if (!shaped) return {};
  if (!shaped.hasRank()) return {kOpenSize};
  std::vector<int64_t> shape(shaped.shape().begin(), shaped.shape().end());
  std::ranges::replace(shape, kDynamic, kOpenSize);
  return shape;
}

Tensor sampleValues(Type elementType, Shape shape, size_t index) {
  const ElementLayout layout(elementType);
  if (countOf(shape) > kMaxCountedElements) return randomValues(elementType, shape, index, 0);
  const std::vector<double> choices = layout.width == 1              ? std::vector<double>{1, 0}
                                      : elementType.isa<IndexType>() ? std::vector<double>{3, 2, 1}
                                      : !shape.empty()               ? multiples(1, 1, 9)
                                      : layout.format                ? std::vector<double>{1.5, 2, 0.5, 3}
                                                                     : std::vector<double>{6, 4, 9, 3, 5};
  return pickEach(elementType, shape, choices, [&](int64_t position) { return index + position; });
}

Tensor randomValues(Type elementType, Shape shape, size_t index, uint64_t seed) {
  const ElementLayout layout(elementType);
  const bool isLarge = countOf(shape) > kMaxCountedElements;
  const std::vector<double> choices = layout.width == 1              ? multiples(1, 0, 1)
                                      : elementType.isa<IndexType>() ? multiples(1, 0, kOpenSize - 1)
                                      : layout.format                ? multiples(isLarge ? 1.0 / 32 : 0.5, -8, 8)
                                                      : multiples(1, readsAsSigned(elementType) ? -9 : 0, 12);
  std::seed_seq seeds{seed, seed >> 32, uint64_t{index}};
  std::minstd_rand random(seeds);
  return pickEach(elementType, shape, choices, [&](int64_t) { return random() >> 8; });
}

}  // namespace irpad
