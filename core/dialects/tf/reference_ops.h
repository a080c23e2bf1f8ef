#pragma once

// Which inputs and outputs TensorFlow's registry declares to be references, as those of the first kind of variable are.

#include <string_view>

namespace irpad::tf {

/// `kind` has no dialect's prefix.
bool takesReference(std::string_view kind, size_t input);
bool givesReference(std::string_view kind, size_t output);

}  // namespace irpad::tf
