#include "builtin/attributes.h"
#include "formats/mlir/literal_parsers.h"
#include "formats/mlir/parser_state.h"

namespace irpad {
namespace {

/// The longest dictionary that is worth recognising by its text.
constexpr uint32_t kLongestMemoizedDictionary = 1024;
/// In entries.
constexpr size_t kLargeDictionary = 4096;

/// The top of a stack that nested lists share, which is popped when the list is done.
template <typename T>
class StackTop {
 public:
  explicit StackTop(std::vector<T>& stack) : stack_(stack), first_(stack.size()) {}
  StackTop(const StackTop&) = delete;
  StackTop& operator=(const StackTop&) = delete;
  ~StackTop() { stack_.resize(first_); }

  size_t first() const { return first_; }
  std::span<const T> items() const { return std::span(stack_).subspan(first_); }

 private:
  std::vector<T>& stack_;
  size_t first_;
};

/// strided ::= `strided` `<` `[` strides? `]` (`,` `offset` `:` stride)? `>`
Attribute parseStrided(Parser& parser, Type) {
  const auto parseStride = [&](int64_t& stride) {
    const std::optional<int64_t> value = parser.consume(TokenKind::Question)
                                             ? StridedLayoutAttr::kDynamic
                                             : parser.parseInteger(StridedLayoutAttr::kDynamic + 1);
    stride = value.value_or(0);
    return value.has_value();
  };
  parser.advance();
  const uint32_t opener = parser.position();
  std::vector<int64_t> strides;
  int64_t offset = 0;
  if (!parser.parseToken(TokenKind::Less) ||
      !parser.parseList(Delimiter::Bracket, [&] { return parseStride(strides.emplace_back()); })) {
    return {};
  }
  if (parser.consume(TokenKind::Comma) &&
      !(parser.parseKeyword("offset") && parser.parseToken(TokenKind::Colon) && parseStride(offset))) {
    return {};
  }
  if (!parser.parseClosing(TokenKind::Greater, opener)) return {};
  return StridedLayoutAttr::get(parser.context(), offset, strides);
}

/// location ::= `loc` `(` location-body `)`
Attribute parseLocation(Parser& parser, Type) {
  parser.advance();
  const uint32_t opener = parser.position();
  if (!parser.parseToken(TokenKind::LParen)) return {};
  const LocationAttr location = parser.parseLocationBody();
  return location && parser.parseClosing(TokenKind::RParen, opener) ? location : LocationAttr();
}

Attribute parseBool(Parser& parser, Type) {
  const bool value = parser.token().text == "true";
  parser.advance();
  return BoolAttr::get(parser.context(), value);
}

Attribute parseUnit(Parser& parser, Type) {
  parser.advance();
  return UnitAttr::get(parser.context());
}

/// string ::= string-literal (`:` type)?
Attribute parseStringAttribute(Parser& parser, Type type) {
  const std::string_view value = parser.stringValue(parser.token());
  parser.advance();
  if (!type && parser.consume(TokenKind::Colon)) {
    type = parser.parseType();
    if (!type) return {};
  }
  return StringAttr::get(parser.context(), value, type);
}

/// symbol-reference ::= symbol-name (`::` symbol-name)*
Attribute parseSymbolReference(Parser& parser) {
  const std::string_view root = parser.stringValue(parser.token());
  parser.advance();
  std::vector<std::string_view> nested;
  while (parser.at(TokenKind::Colon)) {
    const uint32_t end = parser.gap().end;
    parser.advance();
    if (!parser.consume(TokenKind::Colon)) {
      parser.resumeAt(end);  // A single colon belongs to whatever follows.
      break;
    }
    const auto name = parser.parseSymbolName();
    if (!name) return {};
    nested.push_back(*name);
  }
  return SymbolRefAttr::get(parser.context(), root, nested);
}

struct KeywordAttribute {
  std::string_view keyword;
  Attribute (*parse)(Parser& parser, Type type);
};
constexpr std::array<KeywordAttribute, 11> kKeywordAttributes{{
    {"dense", parseDenseElements},
    {"true", parseBool},
    {"false", parseBool},
    {"unit", parseUnit},
    {"array", [](Parser& parser, Type) { return parseDenseArray(parser); }},
    {"loc", parseLocation},
    {"sparse", parseSparseElements},
    {"dense_resource", parseDenseResourceElements},
    {"affine_map", [](Parser& parser, Type) { return parseAffineMap(parser); }},
    {"affine_set", [](Parser& parser, Type) { return parseIntegerSet(parser); }},
    {"strided", parseStrided},
}};

const KeywordAttribute* findKeywordAttribute(std::string_view keyword) {
  for (const KeywordAttribute& attribute : kKeywordAttributes) {
    if (attribute.keyword == keyword) return &attribute;
  }
  return nullptr;
}

Report reportUnknownWord(Parser& parser) {
  const std::string_view word = parser.token().text;
  NearestName nearest(word);
  for (const KeywordAttribute& attribute : kKeywordAttributes) nearest.consider(attribute.keyword);
  for (const std::string_view keyword : {"distinct", "tensor", "f32", "i32", "i64", "index"}) nearest.consider(keyword);
  const Report report = parser.error("unknown-attribute"_code, parser.token().range)
                        << inQuotes(word) << " is not an attribute";
  return report.suggest(nearest.best().empty() ? concat('"', word, '"') : std::string(nearest.best()));
}

}  // namespace

bool Parser::atAttribute() const {
  using enum TokenKind;
  for (const TokenKind kind : {AtIdentifier, HashIdentifier, Integer, Float, Minus, String, LBrace, LBracket}) {
    if (at(kind)) return true;
  }
  return atType() || token_.isKeyword("distinct") || (at(Identifier) && findKeywordAttribute(token_.text));
}

Attribute Parser::parseAttribute(Type type) {
  if (at(TokenKind::LBrace)) return parseDictionary();
  const Nested nested(*this);
  if (!nested) return {};
  const uint32_t begin = position();
  const Attribute attribute = !type && token_.isKeyword("dense") ? parseLoneConstant() : parseAttributeUncached(type);
  recordUse(rangeFrom(begin), attribute);
  return attribute;
}

/// A constant in a custom form is the rest of its line, and dumps repeat a few of them.
Attribute Parser::parseLoneConstant() {
  std::span<const AttributeSource> noEntries;
  return Attribute(memoized(endOfLineAfterBracket(), noEntries, [&] { return parseAttributeUncached({}); }).storage());
}

Attribute Parser::parseAttributeUncached(Type type) {
  switch (token_.kind) {
    case TokenKind::String:
      return parseStringAttribute(*this, type);
    case TokenKind::Integer:
    case TokenKind::Float:
    case TokenKind::Minus:
      return parseNumberAttribute(*this, type);
    case TokenKind::LBracket:
      return parseArray();
    case TokenKind::AtIdentifier:
      return parseSymbolReference(*this);
    case TokenKind::HashIdentifier:
      return parseAliasOrDialectSymbol(type).dyn_cast_or_null<Attribute>();
    case TokenKind::Identifier:
      if (!type && atOldElements()) return parseOldElements();
      if (const KeywordAttribute* keyword = findKeywordAttribute(token_.text)) return keyword->parse(*this, type);
      if (token_.text == "distinct") return parseDistinct(type);
      if (!atType() && (!atLineStart() || consumedEnd_ == 0)) return reportUnknownWord(*this);
      break;
    default:
      break;
  }
  if (!atType()) return expected("an attribute");
  const Type value = parseType();
  return value ? TypeAttr::get(context_, value) : Attribute();
}

/// array ::= `[` (attribute (`,` attribute)*)? `]`
Attribute Parser::parseArray() {
  const StackTop elements(state_->elements);
  const bool isRead = parseList(Delimiter::Bracket, [&] {
    const Attribute element = parseAttributeOrPoison();
    state_->elements.push_back(element);
    return static_cast<bool>(element);
  });
  return isRead ? ArrayAttr::get(context_, elements.items()) : Attribute();
}

/// distinct ::= `distinct` `[` integer `]` `<` attribute? `>`
Attribute Parser::parseDistinct(Type type) {
  const uint32_t begin = position();
  advance();
  const uint32_t bracket = position();
  if (!parseToken(TokenKind::LBracket)) return {};
  if (!at(TokenKind::Integer)) return expected("the number of the distinct attribute");
  const std::optional<uint64_t> number = integerValue(token_);
  if (!number)
    return error("number-bounds"_code, token_.range) << "the number of a distinct attribute must fit 64 bits";
  advance();
  if (!parseClosing(TokenKind::RBracket, bracket)) return {};
  const uint32_t opener = position();
  if (!parseToken(TokenKind::Less)) return {};
  const Attribute referenced = at(TokenKind::Greater) ? UnitAttr::get(context_) : parseAttribute(type);
  if (!referenced || !parseClosing(TokenKind::Greater, opener)) return {};

  State::Definition& definition = state_->distinctAttributes[*number];
  if (!definition.handle) definition = {DistinctAttr::create(referenced), rangeFrom(begin)};
  const auto distinct = definition.handle.cast<DistinctAttr>();
  if (distinct.referenced() == referenced || distinct.isPoisoned()) return distinct;
  return (error("distinct-mismatch"_code, rangeFrom(begin))
          << "distinct[" << *number << "] holds " << distinct.referenced() << ", so it cannot also hold " << referenced)
      .note(definition.range, "first written here");
}

std::optional<uint32_t> Parser::findEndOfBadAttribute(uint32_t begin) const {
  // By kind of bracket. A closer with no opener of its own kind ends the attribute, whatever else is still open.
  std::array<unsigned, 4> open{};
  uint32_t end = begin;
  for (Token next = lexer_.tokenAt(begin);; lexer_.lex(end, next)) {
    if (next.is(TokenKind::End) || next.is(TokenKind::PercentIdentifier)) return std::nullopt;
    const bool isBracket = next.kind >= TokenKind::LParen && next.kind <= TokenKind::Greater;
    const unsigned bracket = static_cast<unsigned>(next.kind) - static_cast<unsigned>(TokenKind::LParen);
    const bool isCloser = isBracket && bracket % 2 == 1;
    if (isCloser && open[bracket / 2] == 0 && (next.is(TokenKind::RBrace) || next.is(TokenKind::RBracket))) return end;
    if (next.is(TokenKind::Comma) && open == decltype(open){}) return end;
    // Beyond the line of the error, the next op may have begun.
    const bool startsLine = SourceRange{end, next.range.begin}.of(text()).find('\n') != std::string_view::npos;
    if (startsLine && next.range.begin >= position() && !isCloser) return std::nullopt;
    if (isBracket && !isCloser) ++open[bracket / 2];
    if (isCloser && open[bracket / 2] > 0) --open[bracket / 2];
    end = next.range.end;
  }
}

Attribute Parser::parseAttributeOrPoison() {
  const uint32_t begin = position();
  const Attribute attribute = parseAttribute();
  if (attribute || hasGivenUp_) return attribute;
  const std::optional<uint32_t> end = findEndOfBadAttribute(begin);
  if (!end) return {};
  resumeAt(*end);
  const SourceRange range{begin, *end};
  if (!isMuted()) markPoisoned(range);
  const Attribute poison = PoisonAttr::get(context_, range.of(text()));
  recordUse(range, poison);
  return poison;
}

DictionaryAttr Parser::parseDictionary(DictionarySource* source) {
  const Nested nested(*this);
  if (!nested) return {};
  const uint32_t begin = position();
  DictionaryAttr dictionary;
  if (source && at(TokenKind::LBrace)) {
    const auto parse = [&] { return parseDictionaryUncached(&source->entries); };
    dictionary = DictionaryAttr(
        memoized(lexer_.guessClosing(begin, kLongestMemoizedDictionary), source->entries, parse).storage());
    source->range = rangeFrom(begin);
  } else {
    dictionary = parseDictionaryUncached(nullptr);
  }
  recordUse(rangeFrom(begin), dictionary);
  return dictionary;
}

/// dictionary ::= `{` (entry (`,` entry)*)? `}`
DictionaryAttr Parser::parseDictionaryUncached(std::span<const AttributeSource>* sources) {
  const uint32_t begin = position();
  const StackTop entries(state_->entries);
  const StackTop entrySources(state_->entrySources);
  if (!parseList(Delimiter::Brace, [&] { return parseDictionaryEntry(begin); })) return {};
  auto dictionary = DictionaryAttr::getChecked(EmitError::silent(), context_, entries.items());
  if (!dictionary) {
    dropDuplicateKeys(entries.first(), begin);
    dictionary = DictionaryAttr::get(context_, entries.items());
  }
  if (sources) *sources = SourceMap::of(context_).share(entrySources.items());
  return dictionary;
}

/// entry ::= (bare-id | string) (`=` attribute)?
bool Parser::parseDictionaryEntry(uint32_t dictionaryBegin) {
  const SourceRange keyRange = token_.range;
  const auto key = parseKeywordOrString("the name of an attribute");
  if (!key) return false;
  uint32_t valueBegin = keyRange.begin;
  Attribute value;
  if (consume(TokenKind::Equal)) {
    valueBegin = position();
    value = parseAttributeOrPoison();
    if (!value) return false;
  } else if (at(TokenKind::Colon)) {
    return expected("'=' between a key and its value").replaceWith(" =");
  } else {
    value = UnitAttr::get(context_);
    recordUse(keyRange, value);
  }
  if (key->empty()) {
    error("dictionary-empty-key"_code, keyRange) << "a key cannot be empty";
    return true;
  }
  const auto name = StringAttr::get(context_, *key);
  const auto relative = [&](uint32_t from) { return rangeFrom(from).shifted(0 - dictionaryBegin); };
  if (state_->entries.size() == kLargeDictionary) reserveEntries(dictionaryBegin);
  state_->entries.push_back({name, value});
  state_->entrySources.push_back({name, relative(keyRange.begin), relative(valueBegin)});
  return true;
}

// Stacks that grew step by step would leave holes that add a third to a large dictionary's memory.
void Parser::reserveEntries(uint32_t dictionaryBegin) {
  if (dictionaryBegin < state_->reservedUpTo) return;
  const std::optional<uint32_t> end = lexer_.guessClosing(dictionaryBegin, text().size() - dictionaryBegin);
  state_->reservedUpTo = end.value_or(text().size());
  if (!end) return;
  const std::string_view written = SourceRange{dictionaryBegin, *end}.of(text());
  // Not every `=` is an entry's, so a wrong guess must not cost much more than the text.
  const size_t count = std::min<size_t>(std::count(written.begin(), written.end(), '='), written.size() / 16);
  state_->entries.reserve(count);
  state_->entrySources.reserve(count);
}

void Parser::dropDuplicateKeys(size_t first, uint32_t dictionaryBegin) {
  auto& entries = state_->entries;
  auto& sources = state_->entrySources;
  HashMap<StringAttr, SourceRange> seen;
  size_t kept = first;
  for (size_t i = first; i < entries.size(); ++i) {
    const SourceRange range = sources[i].entry.shifted(dictionaryBegin);
    const auto [earlier, isNew] = seen.try_emplace(entries[i].name, range);
    if (isNew) {
      entries[kept] = entries[i];
      sources[kept++] = sources[i];
    } else {
      const uint32_t previousEnd = sources[kept - 1].entry.end + dictionaryBegin;
      (error("dictionary-duplicate-key"_code, lexer_.tokenAt(range.begin).range)
       << "the key " << inQuotes(entries[i].name.value()) << " is given twice")
          .note(earlier->second, "first given here")
          .fix("Remove this entry", {previousEnd, range.end}, "");
    }
  }
  entries.resize(kept);
  sources.resize(kept);
}

}  // namespace irpad
