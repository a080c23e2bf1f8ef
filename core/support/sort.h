#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "support/function_ref.h"

namespace irpad {

/// The positions 0 to `count` - 1, in the order of `isLess`. Those that tie keep their order.
std::vector<uint32_t> sortedPositions(size_t count, FunctionRef<bool(uint32_t, uint32_t)> isLess);

/// As `std::stable_sort`. Each use of that adds kilobytes to the WebAssembly, and all uses of this share one.
template <typename Iterator, typename Less = std::less<>>
void stableSort(Iterator first, Iterator last, const Less& isLess = {}) {
  std::vector<uint32_t> sources =
      sortedPositions(last - first, [&](uint32_t a, uint32_t b) -> bool { return isLess(first[a], first[b]); });
  // Each cycle of the permutation is followed once, and left as fixed points.
  for (uint32_t start = 0; start < sources.size(); ++start) {
    for (uint32_t at = start;;) {
      const uint32_t source = std::exchange(sources[at], at);
      if (source == start) break;
      std::iter_swap(first + at, first + source);
      at = source;
    }
  }
}

}  // namespace irpad
