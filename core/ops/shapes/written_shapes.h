#pragma once

#include "ops/shapes/tensor_facts.h"
#include "support/hash_map.h"

namespace irpad {

/// Where one shaped type is written.
struct WrittenShape {
  /// All of `tensor<8x?xf32>`. Empty where the text only implies the type.
  SourceRange type;
  /// Its `8x?x`.
  SourceRange sizes;

  /// One of those. Empty if there is no such dimension.
  SourceRange sizeAt(int64_t dimension, std::string_view text) const;
};

/// Finds the types of values in the text, in any syntax. The reader keeps no ranges for them, as only a fault needs
/// one. Each answer is nothing if the place is not certain, as with an alias.
class WrittenShapes {
 public:
  WrittenShapes(const FactSource& facts, std::string_view text) : facts_(facts), text_(text) {}

  /// `item` counts the tensors of a list.
  std::optional<WrittenShape> of(const OpOperand& use, size_t item = 0);
  /// Where it is defined.
  std::optional<WrittenShape> of(const Value& value, size_t item = 0);
  std::optional<WrittenShape> ofFunctionInput(const Operation& function, size_t index);
  std::optional<WrittenShape> ofFunctionResult(const Operation& function, size_t index);

 private:
  /// The shaped types that an op spells, and for each operand and then each result, how many tensors come before it.
  struct Signature {
    std::vector<WrittenShape> shapes;
    std::vector<size_t> tensorsBefore;
    size_t operandTensors = 0;
    bool hasAlias = false;
  };

  const Signature& signatureOf(const Operation& op);
  std::optional<WrittenShape> find(const Operation& op, size_t position, size_t item);

  const FactSource& facts_;
  std::string_view text_;
  HashMap<const Operation*, Signature> signatures_;
};

}  // namespace irpad
