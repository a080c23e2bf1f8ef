#include "ir/cloner.h"

#include "ir/origins.h"

namespace irpad {

Cloner::Cloner(Context& fresh, Context& original) : context_(fresh) {
  // Whatever an object holds was made before it.
  imported_.reserve(original.uniqued().size());
  const auto importChild = [&](const Storage& child) { return imported_[child.id]; };
  for (const Storage* storage : original.uniqued()) {
    imported_.push_back(storage->kind().mapChildren(*storage, fresh, importChild));
    assert(imported_.back());
  }
  fresh.counts().distinctAttributes = original.counts().distinctAttributes;
  fresh.externalResources() = original.externalResources();
  if (original.origins()) original.origins()->fork(fresh, [&](Handle handle) { return import(handle); });
}

Operation& Cloner::clone(const Operation& op) {
  Operation& copy = cloneOp(op);
  for (const auto& [use, value] : earlyUses_) use->set(standInFor(*value));
  earlyUses_.clear();
  return copy;
}

Operation& Cloner::cloneOp(const Operation& op) {
  OperationState state{.name = &context_.operationName(op.name()),
                       .location = import(op.location),
                       .properties = import(op.properties()),
                       .attributes = import(op.attributes())};
  for (const Region* region : op.regions()) state.regions.push_back(&cloneRegion(*region));
  for (const Value& result : op.results()) state.resultTypes.push_back(import(result.type()));
  for (const OpOperand& operand : op.operands()) {
    const auto found = values_.find(&operand.get());
    if (!placeholder_) placeholder_ = &Value::createUndefined(import(operand.type()));
    state.operands.push_back(found == values_.end() ? placeholder_ : found->second);
  }
  for (Block* successor : op.successors()) {
    Block*& block = blocks_[successor];
    if (!block) block = imported_.empty() ? successor : &Block::create(context_);
    state.successors.push_back(block);
  }

  Operation& copy = Operation::create(context_, state);
  if (op.isBroken()) copy.markBroken();
  copy.setWellFormed(op.isWellFormed());
  for (Value& result : copy.results()) map(op.result(result.index()), result);
  for (OpOperand& use : copy.operands()) {
    if (&use.get() == placeholder_) earlyUses_.emplace_back(&use, &op.operand(use.index()));
  }
  if (context_.origins()) context_.origins()->copy(copy, op);
  return copy;
}

Region& Cloner::cloneRegion(const Region& region) {
  Region& copy = Region::create(context_);
  // All the blocks first, since a branch may go forward.
  for (const Block& block : region.blocks()) {
    copy.append(*(blocks_[&block] = &Block::create(context_)));
    for (const BlockArgument* argument : block.arguments()) {
      BlockArgument& twin = copy.back()->addArgument(import(argument->type()), import(argument->location));
      twin.attributes = import(argument->attributes);
      map(*argument, twin);
    }
  }
  for (const Block& block : region.blocks()) {
    Block& twin = *blocks_[&block];
    for (const Operation& op : block.operations()) twin.append(cloneOp(op));
  }
  return copy;
}

Value& Cloner::standInFor(Value& value) {
  if (const auto found = values_.find(&value); found != values_.end()) return *found->second;
  if (imported_.empty()) return value;
  const Type type = import(value.type());
  Value& undefined = value.isAbsent() ? Value::createAbsent(type) : Value::createUndefined(type);
  if (context_.origins()) context_.origins()->derive(undefined, value);
  map(value, undefined);
  return undefined;
}

}  // namespace irpad
