#pragma once

#include "analysis/diff/op_matching.h"
#include "document/document.h"

namespace irpad {

/// Of ops, leaving out those that a text only implies.
struct ChangeCounts {
  uint32_t added = 0;
  uint32_t changed = 0;
  uint32_t removed = 0;
  uint32_t moved = 0;
};

struct Changes {
  ChangeCounts counts;
  /// For each op of the later document, its `OpChange` as a digit. It is what `GraphOptions::changes` takes.
  std::string marks;
};

Changes findChanges(Document& before, Document& after);

inline OpChange changeIn(std::string_view marks, uint32_t op) {
  return op < marks.size() ? static_cast<OpChange>(marks[op] - '0') : OpChange::None;
}

/// The later text, with the lines that it has lost put back in. Names, aliases, spaces and comments make no difference.
/// A lost line speaks in the later text's names, and a name gets a prime if that text uses it for something else.
struct TextDiff {
  std::string text;
  /// One for each line: `+`, `-` or a space.
  std::string signs;
};

TextDiff diffTexts(Document& before, Document& after);

}  // namespace irpad
