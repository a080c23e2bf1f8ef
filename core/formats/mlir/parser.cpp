// Tokens, literals and reporting.

#include "formats/mlir/parser.h"

#include "formats/mlir/parser_state.h"
#include "source/pasted/placeholders.h"
#include "support/limits.h"

namespace irpad {
namespace {

std::pair<TokenKind, TokenKind> bracketsOf(Delimiter delimiter) {
  switch (delimiter) {
    case Delimiter::Paren:
      return {TokenKind::LParen, TokenKind::RParen};
    case Delimiter::Bracket:
      return {TokenKind::LBracket, TokenKind::RBracket};
    case Delimiter::Brace:
      return {TokenKind::LBrace, TokenKind::RBrace};
    default:
      return {TokenKind::Less, TokenKind::Greater};
  }
}

}  // namespace

Parser::Parser(Context& context, std::string_view text, Diagnostics& diagnostics, SourceIndex* index)
    : context_(context), diagnostics_(diagnostics), index_(index), state_(std::make_unique<State>()), lexer_(text) {
  if (text.size() > kMaxTextBytes) {
    error("limit-text-size"_code, {}) << "the text is larger than the limit of " << (kMaxTextBytes >> 20) << " MB";
    giveUp();
  } else {
    resumeAt(0);
  }
}

Parser::~Parser() = default;

bool Parser::consumeKeyword(std::string_view keyword) {
  if (!token_.isKeyword(keyword)) return false;
  advance();
  return true;
}

bool Parser::parseKeyword(std::string_view keyword) {
  return consumeKeyword(keyword) || expectedHere(inQuotes(keyword));
}

bool Parser::parseClosing(TokenKind kind, uint32_t opener) {
  return consume(kind) || expected(describe(kind)).note({opener, opener + 1}, "to close this");
}

bool Parser::parseList(Delimiter delimiter, FunctionRef<bool()> parseItem) {
  const bool hasBrackets = delimiter != Delimiter::None;
  const auto [open, close] = bracketsOf(delimiter);
  const uint32_t opener = position();
  if (hasBrackets && !parseToken(open)) return false;
  if (hasBrackets && consume(close)) return true;
  do {
    if (!parseItem()) return false;
  } while (consume(TokenKind::Comma));
  return !hasBrackets || consume(close) ||
         expected(concat("',' or ", describe(close))).note({opener, opener + 1}, "the list starts here");
}

bool Parser::atLineStart() const {
  for (uint32_t at = position(); at > 0; --at) {
    const char c = text()[at - 1];
    if (c != ' ' && c != '\t') return c == '\n' || c == '\r' || (at == 3 && c == '\xBF');
  }
  return true;
}

void Parser::giveUp() {
  hasGivenUp_ = true;
  resumeAt(text().size());
}

bool Parser::maySuggest() { return state_->suggestionsLeft > 0 && state_->suggestionsLeft-- > 0; }

Report Parser::error(Code code, SourceRange range) {
  const bool isFollowOn = hasGivenUp_ || (range.begin < poisoned_.end && poisoned_.begin < range.end);
  return isFollowOn ? Report() : diagnostics_.error(code, range);
}

Report Parser::errorOnce(Code code, SourceRange range, std::string_view cause) {
  if (reportedCauses_.contains(cause)) return {};
  const size_t before = diagnostics_.count();
  const Report report = error(code, range);
  if (diagnostics_.count() > before) reportedCauses_.insert(cause);
  return report;
}

bool Parser::reportPlaceholder(std::string_view name, SourceRange range) {
  const Placeholder* found = name.starts_with('<') ? placeholderAt(name) : nullptr;
  if (found) errorOnce("printer-placeholder"_code, range, found->text) << found->explanation();
  return found != nullptr;
}

Report Parser::warning(Code code, SourceRange range) {
  return isMuted() ? Report() : diagnostics_.warning(code, range);
}

Report Parser::reportUnexpected(std::string_view what, SourceRange range) {
  // After one list has given up at a token, the lists around it will stumble over the same one.
  if (isMuted() || std::exchange(lastUnexpected_, position()) == position()) return {};
  if (reportPlaceholder(token_.text, token_.range)) return {};
  if (at(TokenKind::Invalid)) {
    lexer_.reportInvalid(token_, diagnostics_);
    return {};
  }
  const Report report = diagnostics_.error("syntax"_code, range) << "expected " << what << ", but ";
  if (at(TokenKind::End)) return report << "the text ends";
  return range == token_.range ? report << "found " << inQuotes(abbreviated(token_.text, 40))
                               : report << "the line ends";
}

Report Parser::expected(std::string_view what) {
  const bool isOnLaterLine = consumedEnd_ > 0 && (at(TokenKind::End) || atLineStart());
  return reportUnexpected(what, isOnLaterLine ? gap() : token_.range);
}

Report Parser::expectedHere(std::string_view what) {
  // A final line break ends the last line, and does not begin another.
  const bool isPastLastLine = at(TokenKind::End) && text().ends_with('\n');
  return reportUnexpected(what, isPastLastLine ? SourceRange{position() - 1, position() - 1} : token_.range);
}

Report Parser::expected(TokenKind kind, std::string_view purpose) {
  return expected(concat(describe(kind), purpose.empty() ? "" : " ", purpose));
}

void Parser::reportWrongKind(Handle handle, uint32_t begin, std::string_view what) {
  if (!handle.isPoisoned())
    error("wrong-kind"_code, rangeFrom(begin)) << "expected " << what << ", but found " << handle;
}

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
  if (++parser.depth_ <= kMaxNesting) return;
  parser.error("limit-nesting"_code, parser.token().range) << "this is nested more than " << kMaxNesting << " deep";
  parser.giveUp();
}

Parser::Nested::operator bool() const { return parser_.depth_ <= kMaxNesting; }

bool Parser::fits(Handle handle) const { return depth_ + handle.storage()->depth <= kMaxNesting + 1; }

std::optional<int64_t> Parser::parseInteger(int64_t min, int64_t max) {
  const uint32_t begin = position();
  const bool isNegative = consume(TokenKind::Minus);
  if (!at(TokenKind::Integer)) return expectedHere("an integer");
  const std::optional<uint64_t> magnitude = integerValue(token_);
  advance();
  if (magnitude && *magnitude <= static_cast<uint64_t>(INT64_MAX) + isNegative) {
    const auto value = static_cast<int64_t>(isNegative ? 0 - *magnitude : *magnitude);
    if (min <= value && value <= max) return value;
  }
  return error("number-bounds"_code, rangeFrom(begin)) << "expected a number from " << min << " to " << max
                                                       << ", but found " << inQuotes(rangeFrom(begin).of(text()));
}

std::string_view Parser::stringValue(const Token& token) {
  std::string_view body = token.text.substr(token.is(TokenKind::AtIdentifier) ? 1 : 0);
  if (body.starts_with('"')) body = body.substr(1, body.size() - 2);
  if (!token.hasEscapes) return body;

  const std::span<char> bytes = state_->strings.makeArray<char>(body.size());
  size_t size = 0;
  for (size_t i = 0; i < body.size(); ++i) {
    char c = body[i];
    if (c == '\\') {
      c = body[++i];
      if (c == 'n' || c == 't') {
        c = c == 'n' ? '\n' : '\t';
      } else if (isHexDigit(c)) {
        c = static_cast<char>(hexDigitValue(c) << 4 | hexDigitValue(body[++i]));
      }
    }
    bytes[size++] = c;
  }
  return {bytes.data(), size};
}

std::optional<std::string_view> Parser::parseString() {
  if (!at(TokenKind::String)) return expectedHere("a string");
  const std::string_view value = stringValue(token_);
  advance();
  return value;
}

std::optional<std::string_view> Parser::parseKeywordOrString(std::string_view what) {
  if (!at(TokenKind::String) && !at(TokenKind::Identifier)) return expected(what);
  const std::string_view value = stringValue(token_);
  advance();
  return value;
}

std::optional<std::string_view> Parser::parseSymbolName() {
  if (!at(TokenKind::AtIdentifier)) return expectedHere(describe(TokenKind::AtIdentifier));
  const std::string_view name = stringValue(token_);
  advance();
  return name;
}

std::optional<int64_t> Parser::parseDimension() {
  if (consume(TokenKind::Question)) return kDynamic;
  if (!at(TokenKind::Integer)) return expected("a size or '?'");
  // `0xf32` is no hexadecimal number here, but a size, an `x` and a type.
  if (token_.text.starts_with("0x")) {
    resumeAt(position() + 1);
    return 0;
  }
  return parseInteger(0);
}

bool Parser::consumeDimensionX() {
  if (!at(TokenKind::Identifier) || token_.text[0] != 'x') return false;
  resumeAt(position() + 1);
  return true;
}

ResourceBlob& Parser::resource(std::string_view key, SourceRange use) {
  if (const auto found = state_->resources.find(key); found != state_->resources.end()) return *found->second.blob;
  auto* blob = context_.arena().make<ResourceBlob>();
  blob->key = context_.arena().copy(key);
  state_->resources.try_emplace(blob->key, State::Resource{blob, use});
  return *blob;
}

}  // namespace irpad
