#pragma once

#include "document/document.h"

namespace irpad {

enum class CompletionKind : uint8_t { Op, Key, Constant, Type, Value, Block, Symbol, Alias };

struct Completion {
  CompletionKind kind = CompletionKind::Op;
  /// What is listed, and matched against the word.
  std::string label;
  std::string detail;
  /// What replaces the word: `before`, the cursor, and `after`.
  std::string before;
  std::string after;
};

struct Completions {
  /// The word at the cursor.
  TextRange range;
  /// Those that match what is typed of it: the best matches first, and among equals the likeliest.
  std::vector<Completion> items;
};

/// At most a hundred items; none where nothing is known of what may stand there.
Completions completionsAt(Document& document, uint32_t offset);

}  // namespace irpad
