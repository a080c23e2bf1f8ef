#include "text/loose_form.h"

#include <algorithm>

#include "ir/operation.h"

namespace irpad {

bool hasGuessedType(const Value& value) {
  const Block* block = value.ownerBlock();
  const Operation* op = block ? block->parentOp() : value.definingOp();
  const LooseForm* form = op ? op->source().looseForm : nullptr;
  if (!form) return false;
  return block ? form->guessesArgumentTypes && block->label.empty() : form->guessesResultTypes;
}

bool usesGuessedType(const Operation& op) {
  return std::any_of(op.operands().begin(), op.operands().end(),
                     [](const OpOperand& operand) { return hasGuessedType(operand.get()); });
}

}  // namespace irpad
