#include "dialects/linalg/walks.h"

#include <algorithm>

#include "support/sort.h"

namespace irpad::linalg {
namespace {

bool isLinear(AffineExpr index) {
  if (!index.isBinary()) return true;
  return (index.kind() == AffineKind::Add || index.kind() == AffineKind::Mul) && isLinear(index.lhs()) &&
         isLinear(index.rhs());
}

/// The first cell of its allocation that a buffer covers, and the last.
std::pair<int64_t, int64_t> extentOf(const Buffer& buffer) {
  std::pair extent{buffer.offset, buffer.offset};
  for (size_t i = 0; i < buffer.sizes.size(); ++i) {
    (buffer.strides[i] < 0 ? extent.first : extent.second) += (buffer.sizes[i] - 1) * buffer.strides[i];
  }
  return extent;
}

bool mayOverlap(const Buffer& a, const Buffer& b) {
  return a.allocation == b.allocation && extentOf(a).first <= extentOf(b).second &&
         extentOf(b).first <= extentOf(a).second;
}

/// False if each stride is longer than all that the shorter ones reach.
bool mayOverlapItself(const Buffer& buffer) {
  std::vector<std::pair<int64_t, int64_t>> steps;
  for (size_t i = 0; i < buffer.sizes.size(); ++i) {
    if (buffer.sizes[i] > 1) steps.emplace_back(std::abs(buffer.strides[i]), buffer.sizes[i]);
  }
  stableSort(steps.begin(), steps.end());
  int64_t reach = 0;
  for (const auto& [stride, size] : steps) {
    if (stride <= reach) return true;
    reach += stride * (size - 1);
  }
  return false;
}

}  // namespace

std::optional<Strided> walkOf(AffineMapAttr map, Shape shape, Shape loops) {
  const Strided whole = Strided::whole(shape);
  Strided walk{0, std::vector<int64_t>(loops.size())};
  std::vector<int64_t> point(loops.size());
  for (size_t dimension = 0; dimension < shape.size(); ++dimension) {
    const AffineExpr index = map.results()[dimension];
    const auto isInside = [&](std::optional<int64_t> at) { return at && 0 <= *at && *at < shape[dimension]; };
    const std::optional<int64_t> start = index.evaluate(point, {});
    if (!isLinear(index) || !isInside(start)) return std::nullopt;
    walk.offset += *start * whole.strides[dimension];
    int64_t least = *start;
    int64_t most = *start;
    for (size_t loop = 0; loop < loops.size(); ++loop) {
      if (loops[loop] == 1) continue;
      point[loop] = loops[loop] - 1;
      const std::optional<int64_t> end = index.evaluate(point, {});
      point[loop] = 0;
      if (!isInside(end)) return std::nullopt;
      (*end < *start ? least : most) += *end - *start;
      walk.strides[loop] += (*end - *start) / (loops[loop] - 1) * whole.strides[dimension];
    }
    if (!isInside(least) || !isInside(most)) return std::nullopt;
  }
  return walk;
}

bool mayInterfere(const StructuredOp& nest, std::span<const Datum> operands) {
  for (size_t output = nest.inputCount; output < operands.size(); ++output) {
    const Buffer* written = operands[output].buffer();
    if (!written) continue;
    if (mayOverlapItself(*written)) return true;
    for (size_t other = 0; other < output; ++other) {
      const Buffer* seen = operands[other].buffer();
      const bool isInput = other < nest.inputCount;
      if (!seen || (isInput && !nest.reads(other)) || !mayOverlap(*seen, *written)) continue;
      const bool isInPlace = isInput && nest.maps[other] == nest.maps[output] && permutesLoops(nest.maps[output]) &&
                             seen->offset == written->offset && seen->strides == written->strides;
      if (!isInPlace) return true;
    }
  }
  return false;
}

std::vector<int64_t> independentBox(const StructuredOp& nest, Shape loops, int64_t most) {
  std::vector<int64_t> box(loops.size(), 1);
  for (size_t loop = loops.size(); loop-- > 0;) {
    const auto hasLoop = [&](AffineMapAttr map) {
      return std::ranges::any_of(map.results(), [&](AffineExpr index) { return loneLoop(index) == loop; });
    };
    if (!std::ranges::all_of(std::span(nest.maps).subspan(nest.inputCount), hasLoop)) continue;
    box[loop] = std::min(loops[loop], most);
    most /= box[loop];
  }
  return box;
}

}  // namespace irpad::linalg
