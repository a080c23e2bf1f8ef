#include "formats/loose/loose_types.h"

#include <algorithm>

namespace irpad {

void TrailingTypes::see(const Token& token, size_t depth) {
  using enum TokenKind;
  const TokenKind before = std::exchange(last_, token.kind);
  if (depth > 0) {
    isFunctional_ &= isInList_ && depth == 1 && (token.is(Comma) || token.is(RParen));
    return;
  }
  isInList_ = token.is(LParen) && (before == Colon || before == Arrow);
  if (token.is(Colon)) {
    place_ = Place::BehindColon;
    behindColon_.clear();
    isFunctional_ = true;
  } else if (token.is(Arrow)) {
    isFunctional_ &= place_ == Place::BehindColon && before == RParen;
    place_ = Place::BehindArrow;
    behindArrow_.clear();
  } else {
    isFunctional_ &= isInList_;
  }
}

void TrailingTypes::see(Type type, size_t depth) {
  last_ = TokenKind::Identifier;
  if (place_ == Place::Before || depth > (isInList_ ? 1 : 0)) return;
  isFunctional_ &= depth == 1 || place_ == Place::BehindArrow;
  (place_ == Place::BehindColon ? behindColon_ : behindArrow_).push_back(type);
}

bool TrailingTypes::isFullSignature(size_t operandCount, size_t resultCount) const {
  // With no operands, it may be the type of a function that the op gives.
  return isFunctional() && operandCount > 0 && behindColon_.size() == operandCount &&
         behindArrow_.size() == resultCount;
}

std::vector<Type> TrailingTypes::resultTypes(std::span<Value* const> operands, size_t resultCount,
                                             bool subscripts) const {
  if (!behindArrow_.empty()) {
    if (behindArrow_.size() < resultCount) return {};
    return {behindArrow_.begin(), behindArrow_.begin() + static_cast<ptrdiff_t>(resultCount)};
  }
  if (behindColon_.empty() || resultCount == 0) return {};
  if (resultCount > 1) return behindColon_.size() == resultCount ? behindColon_ : std::vector<Type>();

  const auto count = [&](auto holds) {
    const auto holdsForOperand = [&](const Value* operand) { return holds(operand->type()); };
    return static_cast<size_t>(std::count_if(operands.begin(), operands.end(), holdsForOperand));
  };
  const auto operandsOf = [&](Type wanted) { return count([&](Type type) { return type == wanted; }); };
  const Type first = behindColon_.front();
  const Type last = behindColon_.back();
  // `A to B` gives a B, and `A from B` an A: the one that is no operand's.
  if (behindColon_.size() > 1) return {operandsOf(last) > 0 && operandsOf(first) == 0 ? first : last};

  // One type is the result's if it is that of every operand, as in an addition, or of none, as in an allocation.
  const size_t unknown = count([](Type type) { return type.isPoisoned(); });
  const bool isOfAll = !subscripts && operandsOf(last) + unknown == operands.size();
  const bool isOfNone = operandsOf(last) + unknown == 0;
  return isOfAll || isOfNone ? behindColon_ : std::vector<Type>();
}

}  // namespace irpad
