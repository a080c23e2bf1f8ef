#pragma once

// What the tokens ahead look like, for a reader that has no grammar to tell it.

#include "formats/mlir/lexer.h"

namespace irpad {

/// True for a word of the form `dialect.op`.
bool isQualifiedName(const Token& token);

bool isShapedKeyword(const Token& token);

bool isOnLaterLine(const Lexer& lexer, const Token& before, const Token& token);

/// The token behind the `=` of `%a, %b:2 =`, if that is what begins at `first`. Else the token at which it is plain
/// that it is not, as one of kind `Invalid`.
Token skipResultNames(const Lexer& lexer, Token first);

/// True if `token`, which follows `loc`, is the `(` of a location. That of `loc([%x])` is some clause's.
bool opensLocation(const Lexer& lexer, const Token& token);

enum class BraceContent : uint8_t {
  Nothing,
  /// `{word}`, which is an op as much as a unit attribute.
  OneWord,
  Entries,
  Operations,
  Other,
};

/// What the braces that open at `brace` hold, judged by their first tokens.
BraceContent classifyBraces(const Lexer& lexer, const Token& brace);

/// False if the entries behind `brace` hold what no attribute does, such as a value or a bare word, and so are some
/// syntax of the op's own.
bool holdsOnlyAttributes(const Lexer& lexer, const Token& brace);

}  // namespace irpad
