#pragma once

#include "support/diagnostics.h"

namespace irpad {

/// True if the diagnostic has one fix, which only spells properly what `text` can be seen to mean. A guess at a name,
/// and a choice of which of two parts is wrong, are never certain.
bool hasCertainFix(const Diagnostic& diagnostic, std::string_view text);

}  // namespace irpad
