#pragma once

#include "support/function_ref.h"
#include "support/source_range.h"

namespace irpad {

/// Visits what is neither space nor comment in `range`, a string or a character at a time, with the number of brackets
/// that are open around it, until `visit` returns false.
void scanBrackets(std::string_view text, SourceRange range, FunctionRef<bool(SourceRange, unsigned depth)> visit);

}  // namespace irpad
