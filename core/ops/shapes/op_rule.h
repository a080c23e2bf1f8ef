#pragma once

#include "ops/shapes/tensor_facts.h"
#include "semantics/families.h"

namespace irpad {

/// What `OpDefinition::dimensions` is given: a rule that holds the op's tensors, and the means to read what steers it.
///
///     void matMul(OpRule& rule) {
///       families::matrixProduct(rule, {rule.flag("transpose_a"), rule.flag("transpose_b")});
///     }
///
/// The op may be anything but well formed, so every question has an answer for what is absent or of the wrong kind.
/// Control values are no tensors of the rule, and a list counts as its items.
class OpRule final : public DimensionRule {
 public:
  /// With `text`, messages call values by the names that they have in it.
  explicit OpRule(const FactSource& facts, std::string_view text = {}) : facts_(facts), text_(text) {}

  /// Works out the rule of `op`, in place of the last. False if its definition has none.
  bool apply(const Operation& op);

  // For the hook

  const Operation& op() const { return *op_; }
  /// The attribute, else its default. Null if it has neither.
  Attribute attribute(std::string_view key) const;
  bool flag(std::string_view key) const { return integer(key).value_or(0) != 0; }
  /// Empty unless the attribute is a string.
  std::string_view text(std::string_view key) const { return stringValue(attribute(key)); }
  std::optional<int64_t> integer(std::string_view key) const;
  /// An attribute that is an integer or a list of them.
  std::optional<RuleArgument> argument(std::string_view key) const;
  /// The elements of an operand. Nothing unless at least their number is known.
  std::optional<RuleArgument> argumentIn(size_t operand) const;
  /// The tensors that the op's operand number `index` stands for.
  families::Operands tensorsOf(size_t index) const;
  /// See `TensorFacts::held`.
  PartialShape heldBy(size_t operand) const;

  /// See `TensorFacts`.
  void giveValues(std::vector<int64_t> values, size_t result = 0);
  void giveHeld(PartialShape shape, size_t result = 0);
  /// The result has the operand's shape, and all else that is known of it.
  void forward(size_t operand, size_t result);

  // The outcome

  /// The value or list behind a tensor of the rule, and which of a list's tensors it is.
  struct Origin {
    const Value* value;
    /// Null for a result.
    const OpOperand* use;
    std::optional<size_t> item;
  };
  const Origin& originOf(size_t tensor) const { return origins_[tensor]; }
  /// Valid until the next `apply`.
  TensorFacts factsOfResult(size_t index) const;
  std::string nameOf(RulePlace place) const override;

 private:
  struct Extras {
    std::optional<std::vector<int64_t>> values;
    std::optional<std::vector<int64_t>> held;
  };

  void addTensors(const Value& value, const OpOperand* use);
  Extras& extrasOf(size_t result);

  const FactSource& facts_;
  std::string_view text_;
  const Operation* op_ = nullptr;
  std::vector<Origin> origins_;
  /// By result, as far as any has some.
  std::vector<Extras> extras_;
};

}  // namespace irpad
