#include "ops/interfaces/structured.h"

#include <algorithm>

#include "ops/op_definition.h"

namespace irpad {

bool StructuredOp::hasFittingMaps() const {
  const auto fits = [&](AffineMapAttr map) { return map.dimensionCount() == loops.size() && map.symbolCount() == 0; };
  return maps.size() == operands.size() && std::ranges::all_of(maps, fits);
}

std::vector<std::optional<OperandDimension>> StructuredOp::bounds() const {
  std::vector<std::optional<OperandDimension>> found(loops.size());
  for (size_t operand = 0; operand < maps.size(); ++operand) {
    for (int64_t dimension = 0; const AffineExpr index : maps[operand].results()) {
      if (const auto loop = loneLoop(index); loop && !found[*loop]) found[*loop] = {operand, dimension};
      ++dimension;
    }
  }
  return found;
}

std::vector<int64_t> StructuredOp::loopSizes() const {
  std::vector<Shape> shapes;
  for (const OpOperand& operand : operands) shapes.push_back(indexedShape(operand.type()));
  return loopSizes(shapes);
}

std::vector<int64_t> StructuredOp::loopSizes(std::span<const Shape> shapes) const {
  std::vector<int64_t> sizes;
  for (const auto& bound : bounds()) sizes.push_back(bound ? shapes[bound->operand][bound->dimension] : kDynamic);
  return sizes;
}

bool StructuredOp::isAllParallel() const { return std::ranges::count(loops, LoopKind::Reduction) == 0; }

bool StructuredOp::overwrites(size_t operand) const {
  if (reads(operand) || !picksLoops(maps[operand])) return false;
  if (permutesLoops(maps[operand])) return true;
  // If one of the other loops is empty, nothing is written at all.
  return std::ranges::all_of(loopSizes(), [](int64_t size) { return size > 0; });
}

std::optional<StructuredOp> structuredOf(const Operation& op) {
  if (!op.isWellFormed() || !op.definition()->structured) return std::nullopt;
  StructuredOp nest = op.definition()->structured(op);
  if (!nest.hasFittingMaps() || nest.body->arguments().size() != nest.operands.size() ||
      nest.body->back()->operands().size() != nest.outputs().size()) {
    return std::nullopt;
  }
  for (const OpOperand& operand : nest.operands) {
    if (nest.maps[operand.index()].results().size() != indexedShape(operand.type()).size()) return std::nullopt;
  }
  return nest;
}

bool usesLoop(AffineExpr index, size_t loop) {
  return index.isBinary() ? usesLoop(index.lhs(), loop) || usesLoop(index.rhs(), loop) : loneLoop(index) == loop;
}

bool picksLoops(AffineMapAttr map) {
  std::vector<bool> isPicked(map.dimensionCount());
  for (const AffineExpr index : map.results()) {
    const std::optional<size_t> loop = loneLoop(index);
    if (!loop || isPicked[*loop]) return false;
    isPicked[*loop] = true;
  }
  return true;
}

}  // namespace irpad
