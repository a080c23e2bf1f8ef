#pragma once

#include "ir/location.h"
#include "support/linked_range.h"

namespace irpad {

class Block;
class Operation;
class Value;

/// One use of a value: an op's operand, and a link in the value's list of uses.
class OpOperand {
 public:
  Value& get() const { return *value_; }
  Type type() const;
  void set(Value& value);
  Operation& owner() const { return *owner_; }
  unsigned index() const;
  /// The next use of the same value.
  OpOperand* next() const { return next_; }

 private:
  friend class Operation;

  void unlink();

  Value* value_ = nullptr;
  Operation* owner_ = nullptr;
  OpOperand* next_ = nullptr;
  /// The pointer that points here.
  OpOperand** back_ = nullptr;
};

/// An op's result, a block's argument, or in broken IR a name that nothing defines.
class Value {
 public:
  /// A value with no definition, to stand for one that is used before it is read.
  static Value& createUndefined(Type type) { return createAlone(Kind::Undefined, type); }
  /// The same, to stand in the place of an optional operand that is left out.
  static Value& createAbsent(Type type) { return createAlone(Kind::Absent, type); }
  Value(const Value&) = delete;
  Value& operator=(const Value&) = delete;

  Context& context() const { return type_.context(); }
  Type type() const { return type_; }
  void setType(Type type) { type_ = type; }
  /// Null unless it is a result.
  Operation* definingOp() const;
  /// Null unless it is an argument.
  Block* ownerBlock() const;
  bool isUndefined() const { return kind_ == Kind::Undefined || isAbsent(); }
  bool isAbsent() const { return kind_ == Kind::Absent; }
  /// The block that it is defined in; null if it is undefined.
  Block* parentBlock() const;
  /// Its place among the op's results or the block's arguments.
  unsigned index() const { return index_; }
  /// Unique in the context, and below `counts().values`.
  uint32_t id() const { return id_; }

  /// The latest use comes first.
  LinkedRange<OpOperand> uses() const { return LinkedRange(firstUse_); }
  bool isUnused() const { return firstUse_ == nullptr; }
  bool hasOneUse() const { return firstUse_ && !firstUse_->next(); }
  void replaceAllUsesWith(Value& other);

 protected:
  enum class Kind : uint8_t { Result, Argument, Undefined, Absent };

  Value(Context& context, Kind kind, Type type, uint32_t index)
      : type_(type), id_(context.counts().values++), index_(index), kind_(kind) {}

 private:
  friend class Block;
  friend class OpOperand;
  friend class Operation;

  static Value& createAlone(Kind kind, Type type);

  Type type_;
  OpOperand* firstUse_ = nullptr;
  uint32_t id_;
  uint32_t index_ : 30;
  Kind kind_ : 2;
};

class BlockArgument : public Value {
 public:
  BlockArgument(Context& context, Block& owner, Type type, uint32_t index)
      : Value(context, Kind::Argument, type, index), owner_(&owner) {}

  Location location;
  /// A dictionary, in a syntax that writes one beside the argument. Else null: MLIR keeps these on the function.
  Attribute attributes;

 private:
  friend class Value;

  Block* owner_;
};

inline Type OpOperand::type() const { return value_->type(); }

}  // namespace irpad
