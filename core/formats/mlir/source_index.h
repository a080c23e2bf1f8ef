#pragma once

#include <vector>

#include "ir/handle.h"
#include "source/source_text.h"

namespace irpad {

/// Every place where a type, an attribute or a name other than a value's is written. Editor features need this and
/// checking does not, so the reader fills it in only when it is given one.
struct SourceIndex {
  struct Use {
    SourceRange range;
    /// Poisoned if the text there could not be read.
    Handle handle;
  };
  struct AliasDefinition {
    /// `#name` or `!name`
    SourceRange name;
    Handle handle;
  };
  struct Reference {
    SourceRange use;
    SourceRange definition;
  };

  /// Nested ones too, each before the one that holds it. A use of an alias counts, but not what is inside the alias.
  std::vector<Use> uses;
  std::vector<AliasDefinition> aliases;
  std::vector<Reference> aliasReferences;
  /// From a successor to the block's label.
  std::vector<Reference> blockReferences;
  /// In a syntax other than MLIR's: each name of a symbol or a value that is neither its definition nor an operand.
  std::vector<Reference> mentions;
};

}  // namespace irpad
