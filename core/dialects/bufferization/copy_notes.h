#pragma once

#include "dialects/bufferization/in_place.h"

namespace irpad::bufferization {

/// Adds the note that says why `operand` does not work in place. `text` is what the IR was read from.
void explainCopy(const OpOperand& operand, const Copy& copy, std::string_view text, Diagnostics& diagnostics);

}  // namespace irpad::bufferization
