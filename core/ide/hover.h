#pragma once

#include "document/document.h"

namespace irpad {

struct HoverFact {
  std::string name;
  std::string text;
  /// True if `text` is IR, not prose.
  bool isCode = false;
};

struct Hover {
  TextRange range;
  /// IR: what is under the pointer, in full.
  std::string title;
  /// What sort of thing it is: "result", "builtin.tensor".
  std::string kind;
  std::string summary;
  std::vector<HoverFact> facts;
  /// A caution, such as that the op was not verified. May be empty.
  std::string note;
};

/// What there is to say of the op name, name, attribute key, attribute or type that covers the character at `offset`.
std::optional<Hover> hoverAt(Document& document, uint32_t offset);

}  // namespace irpad
