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

Value& Value::createAlone(Kind kind, Type type) {
  return *new (type.context().arena().allocate(sizeof(Value), alignof(Value))) Value(type.context(), kind, type, 0);
}

// An op's first result stands right behind it.
Operation* Value::definingOp() const {
  return kind_ == Kind::Result ? reinterpret_cast<Operation*>(const_cast<Value*>(this - index_)) - 1 : nullptr;
}

Block* Value::ownerBlock() const {
  return kind_ == Kind::Argument ? static_cast<const BlockArgument*>(this)->owner_ : nullptr;
}

Block* Value::parentBlock() const { return kind_ == Kind::Result ? definingOp()->block() : ownerBlock(); }

void Value::replaceAllUsesWith(Value& other) {
  if (&other == this) return;
  while (firstUse_) firstUse_->set(other);
}

}  // namespace irpad
