#pragma once

// Text that irpad cannot see into is kept as it was written: a loose op, or the body of an unknown type or attribute.

#include "source/written_file.h"

namespace irpad {

/// The body of an unknown dialect's type or attribute. Empty for any other.
std::string_view keptTextOf(Handle handle);

/// Visits each `#name`, `!name` and `@name`, with its sigil. Kept text need not be made of tokens, so this looks into
/// strings and comments too. A NUL must follow `text` in memory, though not at once.
void forEachWrittenName(std::string_view text, FunctionRef<void(std::string_view)> visit);

}  // namespace irpad
