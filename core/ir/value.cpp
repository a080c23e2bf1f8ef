#include "ir/value.h"

#include "ir/operation.h"

namespace irpad {

void OpOperand::set(Value& value) {
  unlink();
  value_ = &value;
  next_ = value.firstUse_;
  if (next_) next_->back_ = &next_;
  back_ = &value.firstUse_;
  value.firstUse_ = this;
}

void OpOperand::unlink() {
  if (!back_) return;
  *back_ = next_;
  if (next_) next_->back_ = back_;
  back_ = nullptr;
}

unsigned OpOperand::index() const { return this - owner_->operands().data(); }

Value& Value::createUndefined(Context& context, Type type, SourceRange firstUse) {
  Value& value = *context.arena().make<Value>();
  value.type_ = type;
  value.id_ = context.counts().values++;
  value.range_ = firstUse;
  return value;
}

Block* Value::parentBlock() const { return definingOp_ ? definingOp_->block() : ownerBlock_; }

void Value::replaceAllUsesWith(Value& other) {
  if (&other == this) return;
  while (firstUse_) firstUse_->set(other);
}

}  // namespace irpad
