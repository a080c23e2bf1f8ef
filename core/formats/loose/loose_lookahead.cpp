#include "formats/loose/loose_lookahead.h"

#include "support/float_format.h"
#include "support/limits.h"

namespace irpad {
namespace {

Token following(const Lexer& lexer, const Token& token) { return lexer.tokenAt(token.range.end); }

bool isAttributeOnItsOwn(std::string_view word) {
  const size_t width = word.find_first_of("0123456789");
  const std::string_view stem = word.substr(0, width);
  if (width != std::string_view::npos && (stem == "i" || stem == "si" || stem == "ui")) return true;
  return word == "true" || word == "false" || word == "unit" || word == "index" || word == "none" ||
         FloatFormat::named(word);
}

/// `{ arith.addf {fastmath = …} }`, which names the one op of a region that is not written out.
bool namesPayload(const Lexer& lexer, const Token& innerBrace) {
  constexpr uint32_t kReach = 256;
  const std::optional<uint32_t> end = lexer.findClosingOnLine(innerBrace.range.begin, kReach);
  return end && lexer.tokenAt(*end).is(TokenKind::RBrace) &&
         following(lexer, following(lexer, innerBrace)).is(TokenKind::Equal);
}

/// `ro %x[…] : type`, when a comma ends its line or it is alone in its braces. No op is followed by a comma.
bool startsListOfSlices(const Lexer& lexer, const Token& value) {
  using enum TokenKind;
  constexpr unsigned kMostTokens = 128;
  Token before = value;
  Token token = following(lexer, value);
  if (token.is(HashIdentifier)) token = following(lexer, token);
  if (!token.is(LBracket)) return false;
  for (unsigned count = 0, braces = 0; count < kMostTokens && !token.is(End); ++count) {
    if (token.is(RBrace) && braces-- == 0) return true;
    if (isOnLaterLine(lexer, before, token)) return before.is(Comma);
    braces += token.is(LBrace);
    before = std::exchange(token, following(lexer, token));
  }
  return false;
}

}  // namespace

bool isQualifiedName(const Token& token) {
  return token.is(TokenKind::Identifier) && token.text.find('.') < token.text.size() - 1;
}

bool isShapedKeyword(const Token& token) {
  return token.isKeyword("tensor") || token.isKeyword("vector") || token.isKeyword("memref");
}

bool isOnLaterLine(const Lexer& lexer, const Token& before, const Token& token) {
  return SourceRange{before.range.end, token.range.begin}.of(lexer.text()).find('\n') != std::string_view::npos;
}

Token skipResultNames(const Lexer& lexer, Token first) {
  using enum TokenKind;
  Token token = first;
  while (token.is(PercentIdentifier)) {
    token = following(lexer, token);
    if (token.is(Colon)) {
      token = following(lexer, token);
      if (!token.is(Integer)) break;
      token = following(lexer, token);
    }
    if (token.is(Equal)) return following(lexer, token);
    if (!token.is(Comma)) break;
    token = following(lexer, token);
  }
  token.kind = Invalid;
  return token;
}

bool opensLocation(const Lexer& lexer, const Token& token) {
  if (!token.is(TokenKind::LParen)) return false;
  const Token first = following(lexer, token);
  return !first.is(TokenKind::LBracket) && !first.is(TokenKind::PercentIdentifier);
}

BraceContent classifyBraces(const Lexer& lexer, const Token& brace) {
  using enum TokenKind;
  using enum BraceContent;
  const Token first = following(lexer, brace);
  if (first.is(RBrace)) return Nothing;
  if (first.is(CaretIdentifier) || first.is(End)) return Operations;
  if (first.is(PercentIdentifier)) {
    const Token name = skipResultNames(lexer, first);
    return name.is(Identifier) || name.is(String) ? Operations : Other;
  }
  if (!first.is(String) && !first.is(Identifier)) return Other;

  const Token second = following(lexer, first);
  if (second.is(Equal)) return Entries;
  if (first.is(String)) return second.is(LParen) ? Operations : Other;
  if (second.is(Comma)) return Entries;
  if (second.is(RBrace)) return OneWord;
  const bool startsLine = isOnLaterLine(lexer, brace, first);
  if (isQualifiedName(first))
    return !startsLine && second.is(LBrace) && namesPayload(lexer, second) ? Other : Operations;
  if (second.is(Colon) || second.is(Integer)) return Other;
  if (second.is(PercentIdentifier) && startsListOfSlices(lexer, second)) return Other;
  return startsLine || second.is(PercentIdentifier) || second.is(AtIdentifier) ? Operations : Other;
}

bool holdsOnlyAttributes(const Lexer& lexer, const Token& brace) {
  using enum TokenKind;
  // What is in angle brackets or parentheses is the business of the attribute that has them.
  std::vector<TokenKind> open{LBrace};
  unsigned insideAttribute = 0;
  for (Token before = brace, token; !open.empty(); before = token) {
    token = following(lexer, before);
    // The usual reader knows what to say of these.
    if (token.is(End) || open.size() > kMaxNesting) return true;
    if (token.is(PercentIdentifier)) return isOnLaterLine(lexer, before, token) && !before.is(Equal);
    const bool startsValue = insideAttribute == 0 &&
                             (before.is(Equal) || before.is(LBracket) || (before.is(Comma) && open.back() == LBracket));
    if (startsValue && (token.is(Less) || token.is(Question))) return false;
    if (startsValue && token.is(Identifier) && !isAttributeOnItsOwn(token.text)) {
      const Token next = following(lexer, token);
      const bool hasBody = next.is(Less) || token.text == "loc" || token.text == "distinct";
      if (!hasBody) return false;
    }
    if (token.is(LBrace) || token.is(LBracket) || token.is(LParen) || token.is(Less)) {
      open.push_back(token.kind);
      insideAttribute += token.is(LParen) || token.is(Less);
    } else if (token.is(RBrace) || token.is(RBracket) || token.is(RParen) ||
               (token.is(Greater) && open.back() == Less)) {
      // A `<` that is still open was a comparison.
      for (; !token.is(Greater) && open.back() == Less; open.pop_back()) --insideAttribute;
      insideAttribute -= open.back() == LParen || open.back() == Less;
      open.pop_back();
    }
  }
  return true;
}

}  // namespace irpad
