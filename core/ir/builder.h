#pragma once

#include "ir/cloner.h"

namespace irpad {

using Values = std::vector<Value*>;

// So that one algorithm serves operands, results and arguments.
inline Value* valueOf(Value& value) { return &value; }
inline Value* valueOf(Value* value) { return value; }
inline Value* valueOf(const OpOperand& operand) { return &operand.get(); }

template <typename Range>
Values valuesOf(const Range& range) {
  Values values;
  values.reserve(range.size());
  for (auto&& item : range) values.push_back(valueOf(item));
  return values;
}

/// The parts of an op that a `Builder` is to make.
struct NewOp {
  using Attributes = std::vector<std::pair<std::string_view, Attribute>>;

  std::string_view name;
  Values operands = {};
  /// In place of `operands`: a list for each operand of the definition. It sets `operandSegmentSizes`, if the op has
  /// it.
  std::vector<Values> operandGroups = {};
  std::vector<Type> results = {};
  /// A null one is left out.
  Attributes attributes = {};
  std::vector<Block*> successors = {};
  /// They start with no block: see `Builder::addBlock`.
  unsigned regions = 0;
};

/// A place in a block, at which it puts new ops one after the other. They inherit the location, and the place in the
/// text, of the op that is being rewritten. A pass gets its first builder as its `Rewriter`, and all others from that.
///
///     Operation& loop = builder.create({.name = "scf.for", .operands = {&from, &to, &step}, .regions = 1});
///     Block& body = builder.addBlock(loop.region(0), {from.type()});
///     const Builder inside = builder.atEnd(body);
///     Value& twice = inside.value("arith.addi", {&body.argument(0), &body.argument(0)}, from.type());
class Builder {
 public:
  class Listener {
   public:
    /// `from` is null if the op comes from no other.
    virtual void made(Operation& op, const Operation* from) = 0;
    virtual void copied(Operation& copy, const Operation& original) = 0;

   protected:
    ~Listener() = default;
  };

  /// For IR that is built from nothing. The ops go at the end of `block`.
  explicit Builder(Block& block) : block_(&block) {}

  Context& context() const { return block_->context(); }
  Block& block() const { return before_ ? *before_->block() : *block_; }

  // The same builder at another place. The op that it stands before must not be erased while it is in use.
  Builder before(Operation& op) const { return at(*op.block(), &op); }
  Builder after(const Operation& op) const { return at(*op.block(), op.next()); }
  Builder atStart(Block& block) const { return at(block, block.front()); }
  Builder atEnd(Block& block) const { return at(block, nullptr); }
  /// At the same place, but what it makes comes from `origin`.
  Builder onBehalfOf(const Operation& origin) const;
  Builder onBehalfOf(const BlockArgument& origin) const;

  /// Like `Operation::create`, these check nothing: the verifier runs after the pass.
  Operation& create(const NewOp& parts) const;
  /// Sets the location of `state`.
  Operation& create(OperationState& state) const;
  /// The result of an op that has one.
  Value& value(std::string_view name, Values operands, Type type, NewOp::Attributes attributes = {}) const;
  /// An op with the name, attributes and successors of `model`, and as many regions, which are empty.
  Operation& createLike(const Operation& model, Values operands, std::vector<Type> results) const;
  /// At the end of the region.
  Block& addBlock(Region& region, const std::vector<Type>& arguments = {}) const;

  /// A copy of `op` and all that is in it. `cloner` says which values stand in for which, and learns the results.
  Operation& clone(const Operation& op, Cloner& cloner) const;
  /// Copies the ops of `body` but for its terminator, with `arguments` in place of its own. Returns the values that the
  /// terminator would have been given.
  Values cloneBody(const Block& body, const Values& arguments) const;

  /// Puts an op that is in no block here.
  void insert(Operation& op) const { block().insertBefore(before_, op); }

 protected:
  explicit Builder(Listener* listener) : listener_(listener) {}

  /// In no region yet.
  Block& newBlock(const std::vector<Type>& arguments) const;

  Block* block_ = nullptr;
  /// Null for the end of the block.
  Operation* before_ = nullptr;

 private:
  Builder at(Block& block, Operation* before) const;

  Listener* listener_ = nullptr;
  Location location_;
  const Operation* originOp_ = nullptr;
  const Value* originValue_ = nullptr;
};

}  // namespace irpad
