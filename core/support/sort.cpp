#include "support/sort.h"

#include <numeric>

namespace irpad {

std::vector<uint32_t> sortedPositions(size_t count, FunctionRef<bool(uint32_t, uint32_t)> isLess) {
  std::vector<uint32_t> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  std::stable_sort(positions.begin(), positions.end(), isLess);
  return positions;
}

}  // namespace irpad
