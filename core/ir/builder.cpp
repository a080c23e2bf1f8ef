#include "ir/builder.h"

#include "ir/origins.h"

namespace irpad {

Builder::Builder(Operation& origin)
    : block_(origin.block()), before_(&origin), location_(origin.location), originOp_(&origin) {}

Builder::Builder(BlockArgument& origin)
    : block_(origin.ownerBlock()), before_(block_->front()), location_(origin.location), originValue_(&origin) {}

Builder::Builder(Block& block) : block_(&block) {}

Operation& Builder::create(OperationState& state) const {
  state.location = location_;
  Operation& op = Operation::create(context(), state);
  block_->insertBefore(before_, op);
  if (Origins* origins = context().origins()) {
    if (originOp_) origins->derive(op, *originOp_);
    if (originValue_) origins->derive(op, *originValue_);
  }
  return op;
}

Operation& Builder::create(std::string_view name, std::span<Value* const> operands, std::span<const Type> resultTypes,
                           Attributes attributes) const {
  OperationState state{.name = &context().operationName(name),
                       .operands = {operands.begin(), operands.end()},
                       .resultTypes = {resultTypes.begin(), resultTypes.end()}};
  for (const auto& [key, value] : attributes) state.setAttribute(context(), key, value);
  return create(state);
}

}  // namespace irpad
