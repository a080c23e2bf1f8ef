#pragma once

#include "document/document.h"

namespace irpad {

/// What is being typed at a cursor. It is told from the tokens, since the op there is seldom whole.
struct CursorSite {
  enum class Kind : uint8_t {
    Nothing,
    OpName,
    /// A word of an op's custom syntax.
    Keyword,
    AttributeKey,
    AttributeValue,
    Type,
    Value,
    Block,
    Symbol,
  };

  Kind kind = Kind::Nothing;
  /// The word that the cursor is in, with its sigil or its quotes. May be empty.
  SourceRange word;
  const Region* region = nullptr;
  /// The op that the word is part of. Null if there is none yet.
  const Operation* op = nullptr;
  /// For a value: the key that it is for, if it is one of the op's own.
  std::string_view key;
  /// For a key: whether it is one of the op's own, and inside `<{…}>`; and the keys that the op has written.
  bool isOwnKey = false;
  bool isInProperties = false;
  std::vector<std::string_view> writtenKeys;
};

/// `offset` counts bytes.
CursorSite siteAt(const Document& document, uint32_t offset);

}  // namespace irpad
