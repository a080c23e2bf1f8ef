#pragma once

#include <optional>

#include "support/diagnostics.h"

namespace irpad::hlo {

/// A place in HLO text. Line breaks are mere space to XLA, so they count here only to find the way after a fault.
class Scanner {
 public:
  Scanner(std::string_view text, Diagnostics& diagnostics) : text_(text), diagnostics_(diagnostics) {}

  std::string_view text() const { return text_; }
  Diagnostics& diagnostics() const { return diagnostics_; }
  /// Just behind what was last taken.
  uint32_t position() const { return position_; }
  void seek(uint32_t offset) { position_ = offset; }
  SourceRange rangeFrom(uint32_t begin) const { return {begin, std::max(begin, position_)}; }
  /// 0 past the end.
  char at(uint32_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  /// Where the next token begins, behind any space and comments.
  uint32_t next() const { return at(position_) > '/' ? position_ : skipSpace(position_); }
  uint32_t skipSpace(uint32_t offset) const;
  char peek() const { return at(next()); }
  bool isAtEnd() const { return next() >= text_.size(); }
  bool isAtEndOfLine() const;
  /// The rest of the line, from the next token on.
  std::string_view nextLine() const;

  bool consume(char c);
  bool consume(std::string_view token);
  /// Only if a name ends behind it.
  bool consumeWord(std::string_view word);
  bool expect(char c) { return consume(c) || expected(concat('\'', c, '\'')); }
  /// Reports that `what` should come next.
  Report expected(std::string_view what) const;
  /// The same for what begins a line, so that the line before is not to blame.
  Report expectedAtStart(std::string_view what) const;

  /// word ::= (letter | `_`) (letter | digit | [_.-])*
  /// Empty if none is next.
  std::string_view takeWord();
  /// name ::= `%`? word
  SourceRange takeName();
  std::optional<int64_t> parseInteger();
  /// From a bracket or a quote to the one that closes it. False after a report.
  bool skipGroup();
  /// value ::= (word | number | string | group | punctuation)+, up to a comma or a space that no bracket holds
  /// Nothing after a report.
  std::optional<SourceRange> parseValue();

  /// list ::= (item (`,` item)* `,`?)? closer
  bool parseList(char closer, FunctionRef<bool()> parseItem);

 private:
  bool endsGroupByLooks(uint32_t line, uint32_t opener) const;

  std::string_view text_;
  Diagnostics& diagnostics_;
  uint32_t position_ = 0;
};

/// A name is the same with its `%` and without.
inline std::string_view withoutSigil(std::string_view name) { return name.substr(name.starts_with('%') ? 1 : 0); }

}  // namespace irpad::hlo
