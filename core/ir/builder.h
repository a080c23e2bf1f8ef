#pragma once

#include "ir/operation.h"

namespace irpad {

/// Makes ops, and puts them one after the other at one place.
///
///     Builder builder(op);
///     Value& sum = builder.value("arith.addi", {&a, &b}, a.type());
class Builder {
 public:
  using Attributes = std::initializer_list<std::pair<std::string_view, Attribute>>;

  /// The new ops go before `origin`, and inherit its location and its place in the text.
  explicit Builder(Operation& origin);
  /// They go at the start of the argument's block, and inherit from it.
  explicit Builder(BlockArgument& origin);
  /// They go at the end of `block`, and come from nowhere.
  explicit Builder(Block& block);

  Context& context() const { return block_->context(); }

  /// Sets the location of `state`. Like `Operation::create`, it checks nothing.
  Operation& create(OperationState& state) const;
  Operation& create(std::string_view name, std::span<Value* const> operands, std::span<const Type> resultTypes,
                    Attributes attributes = {}) const;
  /// The result of an op that has one.
  Value& value(std::string_view name, std::initializer_list<Value*> operands, Type type,
               Attributes attributes = {}) const {
    return create(name, operands, {&type, 1}, attributes).result(0);
  }

 private:
  Block* block_;
  /// Null for the end of the block.
  Operation* before_ = nullptr;
  Location location_;
  const Operation* originOp_ = nullptr;
  const Value* originValue_ = nullptr;
};

}  // namespace irpad
