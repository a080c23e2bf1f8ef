#pragma once

#include <vector>

#include "ir/operation.h"

namespace irpad {

/// A module, with the text that it was read from.
struct Program {
  Operation& module;
  std::string_view text;
};

enum class OpChange : uint8_t {
  /// It may have another place in its region.
  None,
  Added,
  /// In its attributes, its types, or the values that it uses. What its regions hold does not count, nor its location.
  Changed,
  /// Out of an op or into one, and that op is in both programs.
  Moved,
};

/// Says which ops, values and blocks of a program have become which of a later one. The two share no context and no
/// names, so this is a guess from their structure; but programs that differ only in names have no change. It takes
/// near linear time.
class OpMatching {
 public:
  OpMatching(Program before, Program after);

  // What a part of the earlier program has become. Null if it is gone.
  const Operation* counterpart(const Operation& op) const { return ops_[op.id()]; }
  const Value* counterpart(const Value& value) const { return values_[value.id()]; }
  const Block* counterpart(const Block& block) const { return blocks_[block.id()]; }

  /// For an op of the later program.
  OpChange changeOf(const Operation& op) const { return changes_[op.id()]; }
  /// Also true for an op that has changed as well.
  bool hasMoved(const Operation& op) const { return hasMoved_[op.id()]; }

 private:
  friend class OpMatcher;

  // All by id.
  std::vector<const Operation*> ops_;
  std::vector<const Value*> values_;
  std::vector<const Block*> blocks_;
  std::vector<OpChange> changes_;
  std::vector<bool> hasMoved_;
};

}  // namespace irpad
