#pragma once

#include "document/attribute_edits.h"

namespace irpad {

/// Some ops that a user may want to move together.
struct MoveScope {
  enum class Kind : uint8_t { Op, Selection, NameScope, Region };

  Kind kind = Kind::Op;
  /// Of the name scope, or of the op that holds the region.
  std::string name;
  uint32_t ops = 0;
};

/// For a selection in the text, from the narrowest to the widest: its own ops, each name scope of its first op, and
/// what encloses that.
std::vector<MoveScope> moveScopes(Document& document, TextRange selection);

/// Makes the ops of `moveScopes(document, selection)[scope]` ask for `device`, or for none if it is empty. An
/// assignment that contradicts the new request is removed.
EditPlan moveScope(Document& document, TextRange selection, uint32_t scope, const std::string& device);
/// The same for op number `index`.
EditPlan moveOp(Document& document, uint32_t index, const std::string& device);

}  // namespace irpad
