#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "source/source_text.h"

namespace irpad {

enum class TokenKind : uint8_t {
  End,
  /// Text that is no token. The parser reports it when it finds it in the place of something else.
  Invalid,
  /// Keywords too: `tensor`, `i32`, `func.func`.
  Identifier,
  AtIdentifier,
  HashIdentifier,
  PercentIdentifier,
  CaretIdentifier,
  BangIdentifier,
  Integer,
  Float,
  String,
  LParen,
  RParen,
  LBracket,
  RBracket,
  LBrace,
  RBrace,
  Less,
  Greater,
  Comma,
  Colon,
  Equal,
  Arrow,
  Ellipsis,
  Plus,
  Minus,
  Star,
  Slash,
  Question,
  Bar,
  /// `{-#` and `#-}`
  MetadataBegin,
  MetadataEnd,
};

/// For messages: "')'", "a string".
std::string_view describe(TokenKind kind);

struct Token {
  TokenKind kind = TokenKind::End;
  /// For a string: whether it has a backslash in it.
  bool hasEscapes = false;
  SourceRange range;
  /// As written, with its sigil or quotes.
  std::string_view text;

  bool is(TokenKind other) const { return kind == other; }
  bool isKeyword(std::string_view keyword) const { return kind == TokenKind::Identifier && text == keyword; }
};

/// The value of an integer token. Nothing if it needs more than 64 bits.
std::optional<uint64_t> integerValue(const Token& token);

}  // namespace irpad
