#pragma once

// How the package names a value. An op is an index into `operations()`.

#include "document/document.h"

namespace irpad {

struct ValueAddress {
  enum class Kind : uint8_t { Result, Operand, Argument };

  uint32_t op = 0;
  Kind kind = Kind::Result;
  uint32_t index = 0;
  /// Where in the op an argument is.
  uint32_t region = 0;
  uint32_t block = 0;
};

/// Null if there is no such value.
const Value* valueAtAddress(const Document& document, const ValueAddress& address);
/// Nothing for a value that is undefined, or whose definition was lost with a part that could not be read.
std::optional<ValueAddress> addressOfValue(const Document& document, const Value& value);

}  // namespace irpad
