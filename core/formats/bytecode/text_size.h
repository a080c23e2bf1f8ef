#pragma once

#include "ir/operation.h"

namespace irpad::bytecode {

/// Whether the text of `root` would take about `limit` bytes at most. A file has each type and attribute once, and text
/// has it wherever it is used, so this is found out before the text is made, in time that does not grow with the uses.
bool fitsAsText(const Operation& root, size_t limit);

}  // namespace irpad::bytecode
