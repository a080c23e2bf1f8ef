#pragma once

// What irpad has worked out about values, to be shown beside the text and never written into it.

#include "document/document.h"

namespace irpad {

struct InlayHint {
  /// Right after the name that defines the value.
  uint32_t offset = 0;
  std::string text;
  /// What the text is, such as "Inferred shape".
  std::string meaning;
};

/// The hints between two offsets, at most a few screens' worth.
std::vector<InlayHint> inlayHints(Document& document, uint32_t from, uint32_t to);
/// With no limit, for an editor that asks about its whole text.
std::vector<InlayHint> allInlayHints(Document& document, uint32_t from, uint32_t to);
/// As `inlayHints`, of a kind that the caller knows. `describe` gives an empty string if there is nothing to say.
std::vector<InlayHint> hintsOfValues(Document& document, uint32_t from, uint32_t to, std::string_view meaning,
                                     FunctionRef<std::string(const Value&)> describe);

}  // namespace irpad
