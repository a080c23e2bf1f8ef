#pragma once

#include "ops/rewriting/rewriter.h"

namespace irpad {

/// What is known of an op's results before it runs.
struct Prediction {
  /// One for each result, or none.
  std::vector<Attribute> constants = {};
  /// What their elements take.
  uint64_t bytes = 0;
  /// The operand that its one result is, if that is all that is known.
  Value* sameAs = nullptr;
  /// Of a branch or a conditional: the successor or the region that it goes to.
  std::optional<size_t> choice = {};
  /// Why it is not worked out although all its operands are constants. It follows "it".
  std::string obstacle = {};
};

std::vector<Attribute> constantOperandsOf(const Operation& op);

/// Asks the op's kernel, if it is an elementwise one, and then its `simplifications`.
Prediction predictOp(const Operation& op, Constants constants);
/// Replaces `op` by what `pattern` predicts.
bool applyPrediction(Operation& op, const RewritePattern& pattern, Rewriter& rewriter);

/// The op by which `dialect` writes a constant, which it must have.
Value& buildConstant(const Builder& builder, const Dialect& dialect, Attribute value, Type type);

extern const RewritePattern kFoldConstants, kConstantToTheRight;

}  // namespace irpad
