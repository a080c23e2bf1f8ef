#pragma once

#include "formats/loose/loose_types.h"
#include "formats/mlir/op_parser.h"
#include "formats/mlir/syntax_slots.h"

namespace irpad {

/// `%name` or `%name:count`, before the `=`.
struct OpParser::ResultGroup {
  std::string_view name;
  SourceRange range;
  uint32_t count = 1;
};

/// All that is known of the op being read.
struct OpParser::Frame {
  ParsedOp state;
  uint32_t begin = 0;
  /// Where its last region ended, or 0.
  uint32_t regionsEnd = 0;
  bool isBroken = false;
  bool isBeingSalvaged = false;

  // What loose reading has made of it.
  bool isIsolated = false;
  bool mayHoldSymbols = false;
  bool guessesArgumentTypes = false;
  std::optional<LooseSignature> signature;

  /// The last operand that was reported for its type.
  const Value* mistypedOperand = nullptr;
  std::vector<ResultGroup> results;
  std::vector<ValueUse> uses;
  std::vector<ClauseSource> clauses;
  SlotBuffers slots;
};

/// Makes a fresh frame the current one, for as long as it lives.
class OpParser::FrameGuard {
 public:
  explicit FrameGuard(OpParser& parser);
  FrameGuard(const FrameGuard&) = delete;
  FrameGuard& operator=(const FrameGuard&) = delete;
  ~FrameGuard() { --parser_.frameCount_; }

 private:
  OpParser& parser_;
};

}  // namespace irpad
