// Where an op of unknown syntax ends, and which of its braces are regions.

#include "formats/loose/loose_lookahead.h"
#include "formats/loose/loose_reader.h"

namespace irpad {
namespace {

bool callsForMore(const Token& token) {
  using enum TokenKind;
  return token.is(Comma) || token.is(Equal) || token.is(Colon) || token.is(Arrow);
}

bool lineOpensBraces(std::string_view rest) { return rest.substr(0, rest.find('\n')).ends_with('{'); }

}  // namespace

bool OpParser::LooseReader::atEnd() {
  using enum TokenKind;
  const TokenKind kind = token().kind;
  if (kind == End || kind == MetadataBegin || last_ == Item::Location) return true;
  if (kind == RBrace) return openBraces_ == 0;
  const bool startsLine = parser_.atLineStart();
  if (kind == PercentIdentifier) return atResults(startsLine);
  // Several ops on one line can be told apart only where one has come to its usual end.
  const bool isComplete = last_ == Item::Type || last_ == Item::Region;
  if (!open_.empty() || (!startsLine && !isComplete)) return false;

  const Token next = peek();
  switch (kind) {
    case String:
      return next.is(LParen);
    case CaretIdentifier:
      return !previous_.is(Comma) && (next.is(Colon) || (startsLine && next.is(LParen)));
    case HashIdentifier:
    case BangIdentifier:
      return parser_.regionDepth_ == 0 && startsLine && next.is(Equal);
    case Identifier:
      if (next.is(Equal) || next.is(Comma)) return false;
      if (isQualifiedName(token())) return true;
      // `module(@m)` is a clause, and so is any such word that is set further in than the op.
      if (token().text == "module") return !next.is(LParen);
      if (isGluedToNext('(') && startsLine && !atOutdent()) return false;
      return parser_.resolveCustomName(token().text).definition || (startsLine && atBareName());
    default:
      return false;
  }
}

bool OpParser::LooseReader::atResults(bool startsLine) {
  using enum TokenKind;
  if (parser_.position() < resultsRuledOutUntil_ || (!startsLine && (!open_.empty() || previous_.is(Comma)))) {
    return false;
  }
  const Token name = skipResultNames(parser_.lexer(), token());
  resultsRuledOutUntil_ = name.range.begin;
  if (name.is(String)) return parser_.lexer().tokenAt(name.range.end).is(LParen);
  // In `%i = max #map()`, the word is no op.
  return isQualifiedName(name) || (name.is(Identifier) && open_.empty() && (startsLine || last_ == Item::Type));
}

// A word at the start of a line is one of the op's keywords, as in `outs(…)` and `do {`, or an op without its prefix.
bool OpParser::LooseReader::atBareName() const {
  using enum TokenKind;
  if (callsForMore(previous_)) return false;
  if (awaitsRegion_ || parser_.atType() || token().text == "loc" || isGluedToNext('(')) return false;
  const Token next = peek();
  if (!isOnLaterLine(parser_.lexer(), token(), next)) {
    for (const TokenKind kind : {LBrace, LBracket, LParen, Less, Integer, BangIdentifier, CaretIdentifier}) {
      if (next.is(kind)) return false;
    }
    if (next.is(Identifier) && parser_.text().substr(next.range.end).starts_with('<')) return false;
  }

  if (!atOutdent()) return false;
  // Where the ops without a prefix are all known, this one is a mistake, which takes more to be sure of.
  if (parser_.readsLoosely(parser_.resolveCustomName(token().text))) return true;
  const bool isComplete = last_ == Item::Type || last_ == Item::Region;
  return (isComplete || atMisspeltOp()) && !lineOpensBraces(parser_.text().substr(parser_.position()));
}

/// True if the next token, which starts a line, is set no further in than the op.
bool OpParser::LooseReader::atOutdent() const {
  const std::string_view before = parser_.text().substr(0, parser_.position());
  return before.size() - (before.find_last_not_of(" \t") + 1) <= form_.indentation;
}

bool OpParser::LooseReader::atMisspeltOp() const {
  return token().is(TokenKind::Identifier) && !opMeantBy(parser_.resolveCustomName(token().text)).empty();
}

/// True at a line that begins no op, but shows none of the signs of going on with one either.
bool OpParser::LooseReader::atStrayLine() const {
  using enum TokenKind;
  if (!open_.empty() || !parser_.atLineStart() || callsForMore(previous_) || parser_.atType()) return false;
  const Token next = peek();
  // An op whose result has lost its `%`, or all of its name.
  if (next.is(Equal)) return isQualifiedName(parser_.lexer().tokenAt(next.range.end));
  if (token().is(Equal)) return isQualifiedName(next);
  const bool isWord = token().is(Identifier);
  if (token().is(PercentIdentifier)) {
    // An op that has results and no type yet is plainly unfinished.
    if (!frame_.results.empty() && colonCount_ == 0 && !isQualifiedName(next)) return false;
  } else if (!isWord && !token().is(String) && !token().is(Integer) && !token().is(Ellipsis)) {
    return false;
  }
  // `to memref<…>`
  if (isWord && last_ == Item::Type && (isShapedKeyword(next) || next.is(BangIdentifier))) return false;
  if (awaitsRegion_ || lineOpensBraces(parser_.text().substr(parser_.position()))) return false;
  const bool isClause = isWord && (isGluedToNext('(') || isGluedToNext('[') || isGluedToNext('<') || next.is(LBrace));
  return isClause ? atOutdent() && atMisspeltOp() : atOutdent() || atMisspeltOp();
}

bool OpParser::LooseReader::atRegion() const {
  const Token first = peek();
  const bool startsLine = isOnLaterLine(parser_.lexer(), token(), first);
  const bool isAnnounced = previous_.isKeyword("attributes");
  switch (classifyBraces(parser_.lexer(), token())) {
    case BraceContent::Operations:
      return !isAnnounced;
    case BraceContent::Nothing:
      return !isAnnounced && open_.empty() && (startsLine || awaitsRegion_);
    case BraceContent::OneWord: {
      // MLIR writes no space inside the braces of a dictionary.
      const bool isPadded = first.range.begin > token().range.end;
      const bool isKin = first.text.substr(0, first.text.find('.')) == state_.name->dialectName();
      return !isAnnounced && open_.empty() && (startsLine || (isPadded && (isKin || awaitsRegion_)));
    }
    default:
      return false;
  }
}

}  // namespace irpad
