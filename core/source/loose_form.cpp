#include "source/loose_form.h"

#include <algorithm>

#include "ir/operation.h"
#include "source/source_map.h"

namespace irpad {

bool hasGuessedType(const Value& value) {
  const Block* block = value.ownerBlock();
  const Operation* op = block ? block->parentOp() : value.definingOp();
  const LooseForm* form = op ? sourceOf(*op).looseForm : nullptr;
  if (!form) return false;
  return block ? form->guessesArgumentTypes && labelOf(*block).empty() : form->guessesResultTypes;
}

bool usesGuessedType(const Operation& op) {
  return std::any_of(op.operands().begin(), op.operands().end(),
                     [](const OpOperand& operand) { return hasGuessedType(operand.get()); });
}

}  // namespace irpad
