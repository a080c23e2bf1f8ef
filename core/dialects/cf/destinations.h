#pragma once

#include "ops/value_list.h"

namespace irpad::cf {

/// Checks what `branch` passes to its successor number `index` against that block's arguments.
inline void verifyDestination(OpVerifier& verifier, const Operation& branch, size_t index,
                              std::span<OpOperand> passed) {
  const Block& target = *branch.successors()[index];
  // If a block's header could not be read, the op around it is broken.
  if (!target.parentOp() || target.parentOp()->isBroken()) return;
  const std::string_view name = labelOf(target).empty() ? "its destination" : labelOf(target).of(verifier.text());
  verifySameTypes(verifier, "branch-mismatch"_code, branch, {passed, "passed value"},
                  {target.arguments(), "argument", name, labelOf(target)});
}

}  // namespace irpad::cf
