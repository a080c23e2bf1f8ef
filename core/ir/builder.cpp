#include "ir/builder.h"

#include "ir/dense_array.h"
#include "ir/origins.h"

namespace irpad {

Builder Builder::at(Block& block, Operation* before) const {
  Builder moved = *this;
  moved.block_ = &block;
  moved.before_ = before;
  return moved;
}

Builder Builder::onBehalfOf(const Operation& origin) const {
  Builder other = *this;
  other.location_ = origin.location;
  other.originOp_ = &origin;
  other.originValue_ = nullptr;
  return other;
}

Builder Builder::onBehalfOf(const BlockArgument& origin) const {
  Builder other = onBehalfOf(*origin.ownerBlock()->parentOp());
  other.location_ = origin.location;
  other.originValue_ = &origin;
  return other;
}

Operation& Builder::create(OperationState& state) const {
  state.location = location_;
  Operation& op = Operation::create(context(), state);
  op.setWellFormed(op.definition() != nullptr);
  insert(op);
  if (Origins* origins = context().origins(); origins && originOp_) {
    originValue_ ? origins->derive(op, *originValue_) : origins->derive(op, *originOp_);
  }
  if (listener_) listener_->made(op, originOp_);
  return op;
}

Operation& Builder::create(const NewOp& parts) const {
  constexpr std::string_view kSegmentSizes = "operandSegmentSizes";
  OperationState state{.name = &context().operationName(parts.name),
                       .operands = parts.operands,
                       .resultTypes = parts.results,
                       .successors = parts.successors};
  for (const auto& [key, value] : parts.attributes) state.setAttribute(context(), key, value);
  std::vector<int64_t> sizes;
  for (const Values& group : parts.operandGroups) {
    state.operands.insert(state.operands.end(), group.begin(), group.end());
    sizes.push_back(std::ssize(group));
  }
  if (!sizes.empty() && state.name->findAttribute(kSegmentSizes)) {
    state.setAttribute(context(), kSegmentSizes, DenseArrayAttr::ofIntegers(context(), 32, sizes));
  }
  while (state.regions.size() < parts.regions) state.regions.push_back(&Region::create(context()));
  return create(state);
}

Value& Builder::value(std::string_view name, Values operands, Type type, NewOp::Attributes attributes) const {
  return create({.name = name, .operands = std::move(operands), .results = {type}, .attributes = std::move(attributes)})
      .result(0);
}

Operation& Builder::createLike(const Operation& model, Values operands, std::vector<Type> results) const {
  OperationState state{.name = &model.operationName(),
                       .operands = std::move(operands),
                       .resultTypes = std::move(results),
                       .successors = {model.successors().begin(), model.successors().end()},
                       .properties = model.properties(),
                       .attributes = model.attributes()};
  while (state.regions.size() < model.regions().size()) state.regions.push_back(&Region::create(context()));
  return create(state);
}

Block& Builder::newBlock(const std::vector<Type>& arguments) const {
  Block& block = Block::create(context());
  for (const Type type : arguments) block.addArgument(type, location_);
  return block;
}

Block& Builder::addBlock(Region& region, const std::vector<Type>& arguments) const {
  Block& block = newBlock(arguments);
  region.append(block);
  return block;
}

Operation& Builder::clone(const Operation& op, Cloner& cloner) const {
  Operation& copy = cloner.clone(op);
  insert(copy);
  if (listener_) listener_->copied(copy, op);
  return copy;
}

Values Builder::cloneBody(const Block& body, const Values& arguments) const {
  assert(arguments.size() == body.arguments().size());
  Cloner cloner(context());
  for (const BlockArgument* argument : body.arguments()) cloner.map(*argument, *arguments[argument->index()]);
  // The copies may go into `body` itself, so what is to be copied is settled first.
  std::vector<const Operation*> ops;
  for (const Operation* op = body.front(); op != body.back(); op = op->next()) ops.push_back(op);
  for (const Operation* op : ops) clone(*op, cloner);
  Values given;
  for (const OpOperand& operand : body.back()->operands()) given.push_back(&cloner.standInFor(operand.get()));
  return given;
}

}  // namespace irpad
