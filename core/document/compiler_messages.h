#pragma once

#include "ir/operation.h"
#include "source/pasted/pasted_text.h"
#include "support/diagnostics.h"

namespace irpad {

/// Makes a note of each message that was pasted along with the IR. It goes to `onOps` if the op that it is about can be
/// told, and else to `onLines`, whose ranges are in `pasted.withAllLines()`.
void noteCompilerMessages(const PastedText& pasted, Operation& module, Diagnostics& onOps, Diagnostics& onLines);

/// An op that a compiler has printed alone is not at fault for lacking its operands, its parent or its callee. This
/// puts one note in the place of those diagnostics, and the op counts as not verified. True if there were any.
bool excuseExcerpts(const PastedText& pasted, Operation& module, Diagnostics& diagnostics);

}  // namespace irpad
