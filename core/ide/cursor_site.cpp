#include "ide/cursor_site.h"

#include <algorithm>

#include "formats/mlir/lexer.h"
#include "formats/syntax.h"
#include "ide/edits/splices.h"
#include "ide/names.h"

namespace irpad {
namespace {

using Kind = CursorSite::Kind;

bool isWordCharacter(char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '.' || c == '$'; }
bool isSigil(char c) { return std::string_view("%^@#!").find(c) != std::string_view::npos; }

/// The word around `offset`. Nothing in a comment.
std::optional<SourceRange> wordAt(std::string_view text, uint32_t offset) {
  std::optional<uint32_t> quote;
  for (uint32_t i = lineBegin(text, offset); i < offset; ++i) {
    if (text[i] == '"') quote = quote ? std::nullopt : std::optional(i);
    if (quote && text[i] == '\\') ++i;
    if (!quote && text.substr(i).starts_with("//")) return std::nullopt;
  }

  SourceRange word{quote.value_or(offset), offset};
  const auto extendWhile = [&](auto accepts) {
    while (word.end < text.size() && accepts(text[word.end])) ++word.end;
  };
  if (quote) {
    // The next quote on the line may open another string, so it is taken only if it ends the word.
    extendWhile([](char c) { return isWordCharacter(c) || c == '/' || c == ':' || c == '-'; });
    if (text.substr(word.end).starts_with('"')) ++word.end;
  } else {
    // `%pair#1` is one word, and `-` is part of a word only after a sigil.
    uint32_t begin = offset;
    while (begin > 0 && (isWordCharacter(text[begin - 1]) || text[begin - 1] == '#' || text[begin - 1] == '-')) --begin;
    const bool hasSigil = begin > 0 && isSigil(text[begin - 1]);
    if (hasSigil) word.begin = begin;
    while (word.begin > 0 && isWordCharacter(text[word.begin - 1])) --word.begin;
    extendWhile([&](char c) { return isWordCharacter(c) || (hasSigil && (c == '#' || c == '-')); });
  }
  if (word.begin > 0 && isSigil(text[word.begin - 1])) --word.begin;
  return word;
}

/// The last op of `region` that begins at or before `offset`.
const Operation* lastOpBefore(const Region& region, uint32_t offset) {
  const Operation* last = nullptr;
  for (const Block& block : region.blocks()) {
    for (const Operation& op : block.operations()) {
      if (sourceOf(op).range.empty()) continue;
      if (sourceOf(op).range.begin > offset) return last;
      last = &op;
    }
  }
  return last;
}

/// Follows the brackets of one statement.
class Statement {
 public:
  struct Bracket {
    TokenKind kind;
    /// The token before it.
    Token before;
    /// Whether types are written directly inside it, or since its last comma.
    bool holdsTypes = false;
    bool isAfterColon = false;
    /// In a dictionary: the key of the entry whose `=` has been passed.
    std::string_view key;
  };

  /// `afterKey` is what the syntax has between a key and its value.
  explicit Statement(std::string_view afterKey) : hasColonAfterKey_(afterKey == ":") {}

  void read(Token token) {
    using enum TokenKind;
    Bracket& top = open_.back();
    if (hasColonAfterKey_ && token.is(Colon) && top.kind == LBrace) token.kind = Equal;
    switch (token.kind) {
      case LParen:
      case LBracket:
      case LBrace:
      case Less:
        open_.push_back({token.kind, last_, token.kind != LBrace && token.kind != LBracket && isAtType()});
        break;
      case RParen:
      case RBracket:
      case RBrace:
      case Greater:
        if (depth() > 0) open_.pop_back();
        break;
      case Colon:
      case Arrow:
        top.isAfterColon = true;
        break;
      case Comma:
        top.key = {};
        // An op's own types are a list; an argument or an entry has one.
        if (depth() > 0) top.isAfterColon = false;
        break;
      case Equal:
        top.key = last_.text;
        top.isAfterColon = false;
        break;
      default:
        if (isAtKey() && isInOwnDictionary()) keys_.push_back(token);
        if (depth() == 0 && (token.is(Identifier) || token.is(String))) hasName_ = true;
    }
    last_ = token;
  }

  size_t depth() const { return open_.size() - 1; }
  const Bracket& innermost() const { return open_.back(); }
  const Token& last() const { return last_; }
  const std::vector<Token>& keys() const { return keys_; }
  /// False while only results have been read.
  bool hasName() const { return hasName_; }

  bool isAtType() const { return innermost().holdsTypes || innermost().isAfterColon; }
  bool isAtKey() const { return innermost().kind == TokenKind::LBrace && isAtItem(); }
  bool isAtItem() const { return last_.is(TokenKind::Comma) || (depth() > 0 && last_.is(innermost().kind)); }
  bool isInProperties() const { return depth() == 2 && open_[1].kind == TokenKind::Less && isAtOwnAngle(); }
  bool isInOwnDictionary() const { return innermost().kind == TokenKind::LBrace && (depth() == 1 || isInProperties()); }

 private:
  bool isAtOwnAngle() const { return open_[1].before.is(TokenKind::RParen) || open_[1].before.is(TokenKind::RBracket); }

  std::vector<Bracket> open_ = {{TokenKind::End}};
  Token last_;
  std::vector<Token> keys_;
  bool hasName_ = false;
  bool hasColonAfterKey_;
};

/// Reads the tokens of `op` that begin in `range`, and none inside its regions.
void readTokens(Statement& statement, std::string_view text, const Operation* op, SourceRange range) {
  const Lexer lexer(text);
  const auto regions = op ? op->regions() : std::span<Region* const>();
  for (Token token = lexer.tokenAt(range.begin); token.range.begin < range.end && !token.is(TokenKind::End);) {
    const auto region = std::find_if(regions.begin(), regions.end(), [&](const Region* each) {
      return token.is(TokenKind::LBrace) && rangeOf(*each).begin == token.range.begin && !rangeOf(*each).empty();
    });
    if (region == regions.end()) statement.read(token);
    lexer.lex(region == regions.end() ? token.range.end : rangeOf(**region).end, token);
  }
}

std::string_view keyOfClause(const Operation* op, std::string_view keyword) {
  if (!op) return {};
  for (const ClauseSource& clause : sourceOf(*op).clauses) {
    if (!keyword.empty() && clause.keyword == keyword) return clause.source.name.value();
  }
  return {};
}

Kind classify(std::string_view text, const Statement& statement, CursorSite& site) {
  const char first = site.word.empty() ? '\0' : text[site.word.begin];
  const Token& last = statement.last();
  const bool continues =
      last.is(TokenKind::Comma) || last.is(TokenKind::Colon) || last.is(TokenKind::Arrow) || last.is(TokenKind::Equal);
  const bool startsStatement =
      last.is(TokenKind::End) || (statement.depth() == 0 && startsLine(text, site.word.begin) && !continues);

  if (isDigit(first)) return Kind::Nothing;
  if (first == '%') return startsStatement || !statement.hasName() ? Kind::Nothing : Kind::Value;
  if (first == '^') return startsStatement ? Kind::Nothing : Kind::Block;
  if (first == '@') return Kind::Symbol;
  if (first == '!') return startsStatement ? Kind::Nothing : Kind::Type;
  if (startsStatement) return first == '#' ? Kind::Nothing : Kind::OpName;

  const Statement::Bracket& bracket = statement.innermost();
  if (statement.depth() == 0 && !statement.hasName() && last.is(TokenKind::Equal)) {
    if (bracket.key.starts_with('#')) return Kind::AttributeValue;
    return bracket.key.starts_with('!') ? Kind::Type : Kind::OpName;
  }
  if (statement.isAtKey()) {
    site.isOwnKey = statement.isInOwnDictionary();
    site.isInProperties = statement.isInProperties();
    return Kind::AttributeKey;
  }
  if (bracket.kind == TokenKind::LBrace && last.is(TokenKind::Equal)) {
    if (statement.isInOwnDictionary()) site.key = bracket.key;
    return Kind::AttributeValue;
  }
  if (statement.depth() == 1 && last.is(TokenKind::LParen)) site.key = keyOfClause(site.op, bracket.before.text);
  if (first == '#' || !site.key.empty()) return Kind::AttributeValue;
  if (statement.isAtType()) return first == '"' ? Kind::Nothing : Kind::Type;
  if (statement.depth() > 0) return Kind::Nothing;
  if (first == '"') return site.op && site.op->hasTrait(Trait::Wrapper) ? Kind::OpName : Kind::Nothing;
  return Kind::Keyword;
}

/// Where attributes follow the operands with no braces around them, only those two can be told.
Kind classifyWithoutBraces(const Statement& statement, CursorSite& site) {
  if (!site.op || !statement.isAtItem() || site.word.begin <= sourceOf(*site.op).name.end) return Kind::Nothing;
  site.isOwnKey = statement.depth() == 0;
  if (site.isOwnKey) {
    for (const NamedAttribute& entry : site.op->attributes().entries()) site.writtenKeys.push_back(entry.name.value());
    return Kind::AttributeKey;
  }
  const bool isInOperands = statement.depth() == 1 && statement.innermost().kind == TokenKind::LParen;
  return isInOperands ? Kind::Value : Kind::Nothing;
}

}  // namespace

CursorSite siteAt(const Document& document, uint32_t offset) {
  const std::string_view text = document.source().text();
  const auto word = wordAt(text, offset);
  if (!word) return {};
  CursorSite site{.word = *word, .region = &regionAt(document, word->begin)};
  site.op = lastOpBefore(*site.region, word->begin);
  // An op may have another written inside it with no braces around that.
  if (site.op && site.op->regions().size() == 1 && !hasBraces(text, site.op->region(0))) {
    if (const Operation* inner = lastOpBefore(site.op->region(0), word->begin)) site.op = inner;
  }

  // An op that is whole and ends on an earlier line has nothing to do with this one.
  uint32_t begin = lineBegin(text, word->begin);
  if (site.op && !site.op->isBroken() && sourceOf(*site.op).range.end <= begin) site.op = nullptr;
  if (site.op) {
    begin = sourceOf(*site.op).range.begin;
  } else if (hasBraces(text, *site.region)) {
    begin = std::max(begin, rangeOf(*site.region).begin + 1);
  }

  Statement statement(document.syntax().punctuation().afterKey);
  readTokens(statement, text, site.op, {begin, word->begin});
  if (!document.syntax().punctuation().hasBraces) {
    site.kind = classifyWithoutBraces(statement, site);
    return site;
  }
  site.kind = classify(text, statement, site);
  // Another syntax has its own types, and no short forms. Every op of it starts with its results.
  const bool isMlirsAlone = site.kind == Kind::Type || site.kind == Kind::Keyword ||
                            (site.kind == Kind::OpName && !statement.last().is(TokenKind::Equal));
  if (isMlirsAlone && !document.syntax().isMlir()) site.kind = Kind::Nothing;
  if (site.kind == Kind::AttributeKey && site.op) {
    readTokens(statement, text, site.op, {word->begin, sourceOf(*site.op).range.end});
    for (const Token& key : statement.keys()) {
      if (key.range.begin != word->begin) site.writtenKeys.push_back(key.text);
    }
  }
  return site;
}

}  // namespace irpad
