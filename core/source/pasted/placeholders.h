#pragma once

#include <array>

#include <string_view>
#include "support/strings.h"

namespace irpad {

/// What MLIR prints in the place of a part that is missing. That for a value reads as one, so the op keeps its shape.
struct Placeholder {
  std::string_view text;
  bool standsForValue;
  std::string_view cause;

  std::string explanation() const { return concat("MLIR prints ", text, " for ", cause); }
};

inline constexpr std::array<Placeholder, 5> kPlaceholders{{
    {"<<UNKNOWN SSA VALUE>>", true,
     "a value that is defined outside what was printed, or by an op that a pass has taken out"},
    {"<<NULL VALUE>>", true, "an operand that was never set, or whose op has been erased"},
    {"<<NULL TYPE>>", false, "a type that was never set, or that of a missing operand"},
    {"<<NULL ATTRIBUTE>>", false, "an attribute that was never set"},
    {"<<INVALID TYPE>>", false, "a type that it cannot print"},
}};

/// Null if `text` starts with none.
inline const Placeholder* placeholderAt(std::string_view text) {
  for (const Placeholder& placeholder : kPlaceholders) {
    if (text.starts_with(placeholder.text)) return &placeholder;
  }
  return nullptr;
}

}  // namespace irpad
