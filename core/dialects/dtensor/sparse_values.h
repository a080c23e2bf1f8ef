#pragma once

// DTensor has no sparse type. A value is sparse if `tf.SparseToDense` defines it, directly or through a chain of
// `tf.DTensor…` ops, and it is then known by that op's operands.

#include <optional>
#include <string>

#include "builtin/elements.h"
#include "ir/operation.h"
#include "support/hash_map.h"

namespace irpad::dtensor {

inline constexpr std::string_view kSparseToDense = "tf.SparseToDense";

struct SparseComponents {
  /// The `tf.SparseToDense`.
  Operation* origin;
  Value* indices;
  Value* values;
  Value* denseShape;
};

/// True if the results of `op` are as sparse as its first operand.
bool passesSparsenessOn(const Operation& op);

/// Null unless `value` is a constant of numbers, perhaps given a layout.
DenseElementsAttr laidOutConstant(const Value& value);

/// Follows each chain once. The IR may be broken, and must not change in a way that makes a value sparse or dense.
class SparseValues {
 public:
  /// The `tf.SparseToDense` that makes `value` sparse. Null if it is dense.
  Operation* origin(const Value& value);
  bool isSparse(const Value& value) { return origin(value) != nullptr; }
  bool hasSparseOperand(const Operation& op);
  /// True for an op with no operands.
  bool hasOnlySparseOperands(const Operation& op);

  /// Nothing if `value` is dense, or its origin lacks one of them.
  std::optional<SparseComponents> components(const Value& value);
  /// Why `components` gave nothing. It follows the value's name: "is dense: it is a block's argument".
  std::string whyNoComponents(const Value& value);
  /// The last op on the way from its origin to `value` that does more than give a layout, so that the components no
  /// longer say what `value` is. Null if there is none.
  const Operation* changerOf(const Value& value) { return chainOf(value).changer; }

 private:
  struct Chain {
    /// The first value on the way up that no op merely passes on. Null if the way is a circle.
    const Value* start = nullptr;
    const Operation* changer = nullptr;
  };

  Chain chainOf(const Value& value);

  HashMap<const Operation*, Chain> chains_;
};

}  // namespace irpad::dtensor
