#pragma once

#include "semantics/datum.h"

namespace irpad {

/// What stands for an element that nothing has written.
inline constexpr std::string_view kHoleText = "?";

/// `-3`, `true`, `0.1`, `nan` or `(1, -2)`. A float has the fewest digits that tell it from its neighbours.
std::string elementText(const Tensor& tensor, int64_t position);
/// The same for a datum that is a tensor, which may have a hole there.
std::string elementText(const Datum& datum, int64_t position);
/// `[[1, 2], [3, 4]]`. After `maxElements`, an ellipsis stands for the rest. A buffer is only named, as its elements
/// are in memory.
std::string datumText(const Datum& datum, int64_t maxElements);
/// `[1, 2]`, for a position in row-major order.
std::string indexText(Shape shape, int64_t position);
std::string indexText(std::span<const int64_t> index);

}  // namespace irpad
