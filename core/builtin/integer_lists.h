#pragma once

#include <vector>

#include "ir/handle.h"

namespace irpad {

/// The elements of a dense array or of a constant tensor of integers. Empty for anything else. A splat gives at most
/// `kMostSplatIntegers`, which is more than any dimension list may have, and enough to show that it repeats itself.
std::vector<int64_t> integersIn(Attribute attribute);
inline constexpr int64_t kMostSplatIntegers = 1024;

/// The rows of such a tensor, without the negative numbers that fill short ones. None unless it has two dimensions.
std::vector<std::vector<int64_t>> rowsIn(Attribute attribute);

}  // namespace irpad
