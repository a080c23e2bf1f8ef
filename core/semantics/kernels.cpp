#include "semantics/kernels.h"

#include <algorithm>

#include "support/limits.h"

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
  auto& [operands, resultTypes, bodies, loopIndices, results, sameAs, obstacle] = computation;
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

}  // namespace irpad::kernels
