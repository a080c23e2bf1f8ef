#pragma once

#include <vector>

#include "formats/mlir/token.h"
#include "ir/operation.h"

namespace irpad {

/// The first half of the `(…) -> …` that a loose op ends with.
struct LooseSignature {
  std::vector<Type> inputs;
  /// True if the operands are one plain list. Otherwise the types may be in another order, or leave some out.
  bool isInOrder = false;
  /// True if that list is all the values that the op names, so that each should have a type.
  bool isWhole = false;
};

/// Follows the types that an op of unknown syntax writes behind `:` and `->`, to tell those of its results.
class TrailingTypes {
 public:
  /// Is shown each token of the op that is not part of a type. `depth` counts the brackets around it.
  void see(const Token& token, size_t depth);
  void see(Type type, size_t depth);

  /// True if the op ends with `: (…) -> …`.
  bool isFunctional() const { return isFunctional_ && place_ == Place::BehindArrow; }
  const std::vector<Type>& inputs() const { return behindColon_; }
  /// True if the op ends as the generic form does, with a type for each operand and result. Only then is it an error to
  /// use a result as another type.
  bool isFullSignature(size_t operandCount, size_t resultCount) const;
  /// The likeliest types. Empty if the text does not tell. An op that `subscripts` a value is likely to give an
  /// element.
  std::vector<Type> resultTypes(std::span<Value* const> operands, size_t resultCount, bool subscripts) const;

 private:
  enum class Place : uint8_t { Before, BehindColon, BehindArrow };

  Place place_ = Place::Before;
  TokenKind last_ = TokenKind::End;
  /// True inside the parentheses that directly follow a `:` or `->`.
  bool isInList_ = false;
  /// True if all since the `:` could be a function type.
  bool isFunctional_ = false;
  std::vector<Type> behindColon_;
  std::vector<Type> behindArrow_;
};

}  // namespace irpad
