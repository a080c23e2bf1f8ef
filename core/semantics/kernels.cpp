#include "semantics/kernels.h"

#include <algorithm>

#include "support/limits.h"

namespace irpad {

bool Computation::hasRoomFor(Type elementType, Shape shape) {
  if (budget) return budget->hasRoomFor(elementType, shape);
  const auto elementBytes = static_cast<int64_t>(ElementLayout(elementType).elementBytes());
  if (elementBytes == 0 || countOf(shape) > kMaxExpansionBytes / elementBytes) obstacle = "has too large a result";
  return obstacle.empty();
}

bool Computation::spend(int64_t elementOperations) {
  if (budget) return budget->spend(elementOperations);
  if (elementOperations > kMaxExpansionBytes) obstacle = "takes too much work";
  return obstacle.empty();
}

}  // namespace irpad

namespace irpad::kernels {
namespace {

/// Empty if a tensor of that shape can have the type.
std::string_view obstacleInResult(Type type, Shape shape) {
  const unsigned width = ElementLayout(elementTypeOrSelf(type)).width;
  if (width == 0 || width > kMaxIntegerBits) return "works on numbers of no width, or on very wide ones";
  if (type.isa<BaseMemRefType>()) return "works on memory";
  const auto shaped = type.dyn_cast<ShapedType>();
  const bool fits = !shaped || (shaped.hasRank() &&
                                std::equal(shape.begin(), shape.end(), shaped.shape().begin(), shaped.shape().end()));
  return fits ? "" : "has a result whose shape is not static";
}

}  // namespace

void map(Computation& computation, LaneKernel& kernel, Arithmetic arithmetic) {
  auto& [operands, resultTypes, bodies, loopIndices, budget, results, sameAs, obstacle] = computation;
  size_t count = 1;
  for (const std::optional<Tensor>& operand : operands) {
    if (!operand) return;
    if (!operand->isSplat()) count = operand->storedCount();
  }
  const Shape shape = operands.back()->shape();
  for (const Type type : resultTypes) {
    if (obstacle = obstacleInResult(type, shape); !obstacle.empty()) return;
  }
  std::vector<std::string_view> elements(operands.size());
  Lane lane{arithmetic, operands.front()->layout(), ElementLayout(elementTypeOrSelf(resultTypes.front())), elements};
  if (uint64_t{count} * lane.output.elementBytes() > kMaxExpansionBytes) {
    obstacle = "has too large a result";
    return;
  }
  for (size_t position = 0; position < count; ++position) {
    for (size_t i = 0; i < operands.size(); ++i) elements[i] = operands[i]->at(position);
    kernel(lane);
    if (lane.obstacle.empty()) continue;
    obstacle = concat(lane.obstacle, count > 1 ? concat(", at element ", position) : "");
    return;
  }
  for (size_t i = 0; i < resultTypes.size(); ++i) {
    results.emplace_back(elementTypeOrSelf(resultTypes[i]), shape, std::move(lane.results[i]));
  }
}

void select(Computation& computation) {
  if (const std::optional<Tensor>& condition = computation.operands[0]; condition && condition->isSplat()) {
    computation.sameAs = condition->at(0)[0] != 0 ? 1 : 2;
    return;
  }
  map(computation, *+[](Lane& lane) { lane.results[0] += lane.operands[lane.operands[0][0] != 0 ? 1 : 2]; });
}

Tensor convert(const Tensor& source, Type elementType, bool isSigned) {
  if (source.elementType() == elementType) return source;
  Computation computation{.operands = {source}, .resultTypes = {elementType}};
  const bool toFloat = ElementLayout(elementType).format != nullptr;
  map(computation,
      source.layout().format ? (toFloat ? floats::convert : floats::toInteger)
                             : (toFloat ? floats::fromInteger : integers::resize),
      {.isSigned = isSigned});
  return computation.results.empty() ? Tensor::zeros(elementType, source.shape()) : computation.results[0];
}

void contract(Shape loops, Tensor& result, const Strided& to, const Tensor& lhs, const Strided& fromLhs,
              const Tensor& rhs, const Strided& fromRhs) {
  if (countOf(loops) == 0) return;
  const auto apply = [&](LaneKernel& kernel, std::string_view a, std::string_view b) {
    const std::string_view operands[] = {a, b};
    Lane lane{{}, result.layout(), result.layout(), operands};
    kernel(lane);
    return lane.results[0];
  };
  const bool isFloat = result.layout().format != nullptr;
  LaneKernel& add = isFloat ? floats::add : result.layout().width == 1 ? integers::bitwiseOr : integers::add;
  std::vector<int64_t> index(loops.size());
  do {
    const std::string product = apply(isFloat ? floats::multiply : integers::multiply,
                                      lhs.at(fromLhs.positionOf(index)), rhs.at(fromRhs.positionOf(index)));
    result.set(to.positionOf(index), apply(add, result.at(to.positionOf(index)), product));
  } while (nextIndex(index, loops));
}

}  // namespace irpad::kernels
