#pragma once

#include <vector>

#include "ir/operation.h"
#include "semantics/dimension_rule.h"

namespace irpad {

/// What is known of a value without running the program. It owns none of its numbers.
struct TensorFacts {
  PartialShape shape = {};
  /// For a handle, such as a variable's: the shape of the tensor behind it.
  PartialShape held = {};
  /// The elements of a short tensor of integers, which may be another's sizes. Any may be `kUnknownValue`. This is a
  /// list like a shape, so with no rank it says nothing.
  PartialShape values = {};

  bool operator==(const TensorFacts&) const = default;
};

/// How a dialect says what the builtin types and attributes do not. Every dialect that has it is asked, of broken IR
/// too.
class ShapeInterface {
 public:
  /// Nothing unless `type` is a tensor type of its own.
  virtual std::optional<PartialShape> shapeOf(Type) const { return std::nullopt; }
  /// How such a type spells a size that is not known.
  virtual std::string_view unknownSize() const { return "?"; }
  /// Nothing unless `type` is a list of tensors, each of which is then a tensor of its own in a dimension rule.
  virtual std::optional<std::span<const Type>> itemsOf(Type) const { return std::nullopt; }
  /// See `TensorFacts::held`.
  virtual PartialShape heldBy(Type) const { return {}; }
  /// The shape that an attribute records for a value whose type leaves it open.
  virtual PartialShape recordedFor(const Value&) const { return {}; }
  /// Nothing unless the attribute is of its own kinds, and is an integer or a list of them.
  virtual std::optional<std::vector<int64_t>> integersOf(Attribute) const { return std::nullopt; }
  /// True if the rules of its ops look at the ops around them, and not only at what `OpRule` hands them.
  virtual bool hasRulesThatLookAround() const { return false; }

 protected:
  ~ShapeInterface() = default;
};

/// Gives the facts that are written: in a value's type, and in the constant that defines it. Whatever knows more
/// derives from this.
class FactSource {
 public:
  explicit FactSource(const Context& context);
  virtual ~FactSource() = default;

  virtual TensorFacts factsOf(const Value& value) const { return factsOfType(value.type()); }
  /// The elements of a short tensor of integers. Nothing if none is known.
  virtual std::optional<std::vector<int64_t>> valuesOf(const Value& value) const;

  TensorFacts factsOfType(Type type) const;
  /// Nothing if it is no tensor or other shaped type.
  std::optional<PartialShape> shapeOf(Type type) const;
  std::optional<std::span<const Type>> itemsOf(Type type) const;
  PartialShape recordedFor(const Value& value) const;
  bool hasRulesThatLookAround() const;
  /// An integer, an array of them or a constant tensor of them, in row-major order. Nothing if it is none of those, or
  /// has more elements than any shape could use.
  std::optional<std::vector<int64_t>> integersOf(Attribute attribute) const;
  /// What `type` would have before its element type if it had that shape: `8x?x`.
  std::string spell(PartialShape shape, Type type) const;

 private:
  std::vector<const ShapeInterface*> interfaces_;
};

}  // namespace irpad
