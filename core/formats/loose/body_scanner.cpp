#include "formats/loose/body_scanner.h"

#include <algorithm>

namespace irpad {

BodyScanner::Outcome BodyScanner::scan(const Lexer& lexer, uint32_t opener) {
  constexpr std::string_view kOpeners = "<[({";
  constexpr std::string_view kClosers = ">])}";
  if (std::binary_search(unclosed_.begin(), unclosed_.end(), opener)) return failure(lexer, opener);

  const std::string_view text = lexer.text();
  open_.assign(1, opener);
  uint32_t at = opener + 1;
  for (; at < text.size(); ++at) {
    const char c = text[at];
    if (isLetter(c) || isDigit(c)) continue;
    if (c == '"') {
      const Token string = lexer.tokenAt(at);
      if (string.is(TokenKind::Invalid)) break;
      at = string.range.end - 1;
    } else if (c == '-' && text.substr(at + 1, 1) == ">") {
      ++at;
    } else if (kOpeners.find(c) != std::string_view::npos) {
      open_.push_back(at);
    } else if (const size_t kind = kClosers.find(c); kind != std::string_view::npos) {
      if (text[open_.back()] != kOpeners[kind]) break;
      open_.pop_back();
      if (open_.empty()) return {true, at + 1};
    }
  }
  fault_ = text.substr(at).starts_with('"') ? at : open_.back();
  unclosed_.swap(open_);
  return failure(lexer, opener);
}

// Of several `<` that are left open, the last may be on another op's line.
BodyScanner::Outcome BodyScanner::failure(const Lexer& lexer, uint32_t opener) const {
  return {false, lexer.text()[fault_] == '<' ? opener : fault_};
}

}  // namespace irpad
