#pragma once

#include "ops/rewriting/rewriter.h"

namespace irpad {

/// What is known of an op's results before it runs.
struct Folding {
  /// One for each result, or none.
  std::vector<Attribute> constants = {};
  /// What their elements take.
  uint64_t bytes = 0;
  /// The operand that its one result is, if that is all that is known.
  Value* sameAs = nullptr;
  /// Why it is not worked out although all its operands are constants. It follows "it".
  std::string obstacle = {};
};

/// Runs the op's kernel. `operands` has each one's constant, or null if that is not known.
Folding foldOp(const Operation& op, std::span<const Attribute> operands);

/// The op by which `dialect` writes a constant, which it must have.
Value& buildConstant(const Builder& builder, const Dialect& dialect, Attribute value, Type type);

extern const RewritePattern kFoldConstants;

}  // namespace irpad
