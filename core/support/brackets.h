#pragma once

#include "support/function_ref.h"
#include "support/source_range.h"

namespace irpad {

/// Visits what is neither space nor comment in `range`, a string or a character at a time, with the number of brackets
/// that are open around it, until `visit` returns false.
void scanBrackets(std::string_view text, SourceRange range, FunctionRef<bool(SourceRange, unsigned depth)> visit);

/// Where `name = value` stands in `range`, up to the comma or bracket that ends it. All of `range` if it does not.
SourceRange rangeOfField(std::string_view text, SourceRange range, std::string_view name);

}  // namespace irpad
