#pragma once

// What a line of XLA's HLO looks like. See line_looks.h.

#include <string_view>

#include "support/strings.h"

namespace irpad {

constexpr bool isInHloName(char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '.' || c == '-'; }

/// `ROOT %sum = f32[8] …`
bool beginsHloInstruction(std::string_view line);
/// True for an instruction, and for what begins a module or a computation in HLO and nothing else.
bool surelyBeginsHlo(std::string_view line);
/// True for the heading of a table of stack frames, which stand below a module's first line.
bool isHloTableHeading(std::string_view line);
/// True for the lines of those tables, and for `name {`.
bool goesOnWithHlo(std::string_view line);

/// True if one of the first few lines of a whole text is surely HLO.
bool looksLikeHlo(std::string_view text);

}  // namespace irpad
