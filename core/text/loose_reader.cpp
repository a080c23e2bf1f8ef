// The parts of an op of unknown syntax, one after the other.

#include "text/loose_reader.h"

#include <algorithm>
#include <charconv>

#include "ir/dialect.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "support/sort.h"
#include "text/loose_lookahead.h"
#include "text/parser_state.h"
#include "text/scopes.h"

namespace irpad {
namespace {

/// Each costs a search that may run to the end of the text.
constexpr unsigned kMostUnclosedBodies = 16;

bool isShapedKeyword(const Token& token) {
  return token.isKeyword("tensor") || token.isKeyword("vector") || token.isKeyword("memref");
}

}  // namespace

bool OpParser::readsLoosely(const OperationName& name) const {
  return !isStrict() && !name.definition && name.text.find('.') != std::string_view::npos &&
         !name.text.ends_with('.') && (!name.dialect || name.dialect->coverage() == Dialect::Coverage::Partial);
}

/// loose-form ::= bare-id, and then any tokens up to the next op
bool OpParser::parseLooseForm(Frame& frame) {
  if (!writtenFile_) writtenFile_ = context_.arena().make<WrittenFile>();
  LooseReader(*this, frame).read();
  return true;
}

void OpParser::keepWrittenFile(const Block& body) {
  const uint32_t end = body.back() ? body.back()->source().range.end : 0;
  std::vector<WrittenFile::Alias> aliases;
  for (const auto& [name, alias] : state_->aliases) {
    aliases.push_back({alias.range, {alias.range.begin, alias.end}, alias.handle, alias.range.begin >= end});
  }
  *writtenFile_ = {context_.arena().copy<WrittenFile::Alias>(aliases),
                   context_.arena().copy<SourceRange>(state_->metadata)};
}

OpParser::LooseReader::LooseReader(OpParser& parser, Frame& frame)
    : parser_(parser),
      frame_(frame),
      state_(frame.state),
      end_(state_.source.name.end),
      previous_(parser.lexer().tokenAt(state_.source.name.begin)) {
  const std::string_view before = parser.text().substr(0, frame.begin);
  const size_t lineStart = before.find_last_not_of(" \t") + 1;
  if (lineStart == 0 || before[lineStart - 1] == '\n') indentation_ = before.size() - lineStart;
  state_.source.isLoose = true;
}

void OpParser::LooseReader::read() {
  while (!atEnd()) {
    const Token first = token();
    readItem();
    previous_ = first;
    hasOnlyWords_ &= first.is(TokenKind::Identifier) || first.is(TokenKind::String);
    if (last_ != Item::Location) end_ = parser_.gap().end;
  }
  if (!open_.empty() && !std::exchange(frame_.isBroken, true)) {
    // Each kind of closing bracket follows its opener.
    parser_.parseClosing(static_cast<TokenKind>(static_cast<unsigned>(open_.back().kind) + 1), open_.back().position);
  }
  finishOperands();
  finishResults();
  finishAttributes();
  finishForm();
}

void OpParser::LooseReader::finishForm() {
  const uint32_t size = end_ - state_.source.name.begin;
  stableSort(holes_.begin(), holes_.end(),
             [](const LooseForm::Hole& a, const LooseForm::Hole& b) { return a.range.begin < b.range.begin; });
  Arena& arena = parser_.context().arena();
  const LooseForm* own = nullptr;
  const LooseForm*& form = holes_.empty() ? parser_.state_->plainLooseForms[uint64_t{size} << 32 | indentation_] : own;
  if (!form)
    form =
        arena.make<LooseForm>(LooseForm{size, indentation_, arena.copy<LooseForm::Hole>(holes_), parser_.writtenFile_});
  state_.source.looseForm = form;
}

void OpParser::LooseReader::readItem() {
  using enum TokenKind;
  const Token first = token();
  const bool isInType = !open_.empty() && open_.back().kind == Less;
  const bool hasBody = isGluedToNext('<');
  const bool needsBody = isShapedKeyword(first) || first.isKeyword("complex") || first.isKeyword("tuple");
  if (first.is(BangIdentifier) || (first.is(Identifier) && !isInType && hasBody == needsBody && parser_.atType())) {
    return readType();
  }
  if (first.isKeyword("loc") && peek().is(LParen)) return readLocation();

  types_.see(first, open_.size());
  const bool goesOnWithMention = first.is(LBrace) || (first.is(Colon) && last_ == Item::Value);
  if (Mention* mention = openMention(); mention && (first.is(Equal) || first.isKeyword("in"))) {
    // `%x in` uses a value that is defined, as in `match %x in %y`.
    mention->isBound = mention->behind != Equal &&
                       (first.is(Equal) ? !isGluedToNext('=') && (last_ == Item::Value || mention->isDeclared ||
                                                                  !parser_.scopes_->isDefined(mention->use.name))
                                        : !parser_.scopes_->isDefined(mention->use.name));
    awaitsRegion_ |= mention->isBound && (mention->bracket != 0 || !parser_.scopes_->isDefined(mention->use.name));
  }
  isInMention_ &= goesOnWithMention;

  switch (first.kind) {
    case PercentIdentifier:
      return readValue();
    case Identifier:
      return hasBody ? readWord() : readToken();
    case HashIdentifier:
      return readDialectAttribute();
    case AtIdentifier:
      return readSymbol();
    case LBrace:
      return readBraces();
    case CaretIdentifier:
      holes_.push_back(
          {first.range, LooseForm::Hole::Kind::Successor, static_cast<uint32_t>(state_.successors.size())});
      state_.successors.push_back(parser_.parseSuccessor());
      last_ = Item::Token;
      return;
    default:
      if (!first.is(Less) || !readProperties()) readToken();
  }
}

void OpParser::LooseReader::readToken() {
  using enum TokenKind;
  const TokenKind kind = token().kind;
  const uint32_t position = parser_.position();
  const bool isComparison = kind == Less && (isGluedToNext('=') || (isGluedToNext(' ') && last_ == Item::Value));
  if ((kind == LParen || kind == LBracket || kind == LBrace || kind == Less) && !isComparison) {
    const bool followsSymbol = leadingSymbol_ && !hasSignature_ && open_.empty() && kind == LParen &&
                               (previous_.range == leadingSymbolRange_ || previous_.is(Greater));
    hasSignature_ |= followsSymbol;
    subscripts_ |= kind == LBracket && last_ == Item::Value;
    open_.push_back({kind, position, kind == LParen && (followsSymbol || !previous_.is(Identifier))});
    openBraces_ += kind == LBrace;
  } else if (kind == RParen || kind == RBracket || kind == RBrace || kind == Greater) {
    closeBracket();
  } else if ((kind == Colon || kind == Arrow) && open_.empty() && dictionaryPlace_ == 0) {
    dictionaryPlace_ = parser_.gap().end;
  } else if (kind == Invalid && !std::exchange(frame_.isBroken, true)) {
    parser_.expectedHere("a token");
  }
  skipTo(token().range.end);
}

// A `<` that is never closed was a comparison, and `[0, 8)` is an interval.
void OpParser::LooseReader::closeBracket() {
  using enum TokenKind;
  if (token().is(Greater)) {
    if (!open_.empty() && open_.back().kind == Less) open_.pop_back();
    return;
  }
  while (!open_.empty() && open_.back().kind == Less) open_.pop_back();
  const bool fits = !open_.empty() && (open_.back().kind == LBrace) == token().is(RBrace);
  if (!fits && !std::exchange(frame_.isBroken, true)) {
    parser_.error("unbalanced-brackets"_code, token().range) << "this " << inQuotes(token().text) << " closes nothing";
  }
  if (token().is(RBrace)) {
    while (open_.back().kind != LBrace) open_.pop_back();
    --openBraces_;
  }
  if (fits || token().is(RBrace)) open_.pop_back();
}

void OpParser::LooseReader::skipTo(uint32_t offset) {
  if (!parser_.hasGivenUp_) parser_.resumeAt(offset);
  last_ = Item::Token;
}

void OpParser::LooseReader::readValue() {
  Mention& mention = mentions_.emplace_back();
  mention.use = {token().text, 0, token().range};
  mention.behind = previous_.kind;
  mention.bracket = open_.empty() ? 0 : open_.back().position;
  parser_.advance();
  if (token().is(TokenKind::HashIdentifier) && isDigit(token().text[1])) {
    const std::string_view digits = token().text.substr(1);
    mention.use.index = ~0U;  // If it is too large, it stays so.
    std::from_chars(digits.data(), digits.data() + digits.size(), mention.use.index);
    mention.use.range.end = token().range.end;
    parser_.advance();
  }
  last_ = Item::Value;
  isInMention_ = true;
}

OpParser::LooseReader::Trailer& OpParser::LooseReader::writeTrailer(Mention& mention) {
  if (!mention.writtenTrailer) mention.writtenTrailer = trailers_.make<Trailer>(mention.trailer());
  return *mention.writtenTrailer;
}

void OpParser::LooseReader::readType() {
  const Token first = token();
  const Type type = parser_.parseTypeOrPoison();
  if (!type) frame_.isBroken = true;
  if (parser_.position() == first.range.begin) parser_.advance();
  if (type) types_.see(type, open_.size());
  last_ = Item::Type;

  Mention* mention = openMention();
  // In `%a, %b : i32, i64` the type behind a value is not its own.
  const Mention* before = mention && mentions_.size() > 1 ? &mentions_[mentions_.size() - 2] : nullptr;
  const bool endsList =
      before && before->bracket == mention->bracket && !before->type && mention->behind != TokenKind::Identifier;
  isInMention_ &= type && previous_.is(TokenKind::Colon) && !endsList;
  if (!isInMention_) return;
  mention->type = type;
  // MLIR writes `%x: type` where it declares a value, and `%x : type` where it uses one.
  const bool isTight = previous_.range.begin == mention->use.range.end;
  mention->isDeclared = !open_.empty() && open_.back().mayDeclare && (isTight || hasSignature_);
  awaitsRegion_ |= mention->isDeclared && !hasSignature_ && !parser_.scopes_->isDefined(mention->use.name);
}

/// A word with a `<` glued to it.
void OpParser::LooseReader::readWord() {
  const std::string_view word = token().text;
  if (word == "dense" || word == "dense_resource" || word == "sparse") return readConstant();
  if (word != "affine_map" && word != "affine_set") return readToken();
  frame_.isBroken |= !parser_.parseAttribute();
  last_ = Item::Token;
}

std::optional<uint32_t> OpParser::LooseReader::findEndOfBody() {
  const std::optional<uint32_t> end = skipAngleBrackets(parser_.lexer(), token().range.end);
  if (!end && ++parser_.state_->scansToTheEnd > kMostUnclosedBodies) {
    parser_.error("unbalanced-brackets"_code, token().range)
        << "the '<' in " << inQuotes(token().text) << " is never closed";
    parser_.giveUp();
  }
  return end;
}

void OpParser::LooseReader::readConstant() {
  const Lexer& lexer = parser_.lexer();
  const uint32_t begin = parser_.position();
  const std::optional<uint32_t> end = findEndOfBody();
  if (const Token colon = end ? lexer.tokenAt(*end) : Token();
      end && !(colon.is(TokenKind::Colon) && isShapedKeyword(lexer.tokenAt(colon.range.end)))) {
    return skipTo(*end);  // Its type is written elsewhere.
  }

  const Attribute constant = parser_.parseAttribute();
  if (!constant) {
    frame_.isBroken = true;
    return skipTo(std::max(end.value_or(0), parser_.gap().end));
  }
  if (last_ == Item::Name) dictionaryPlace_ = state_.source.name.end;
  if (!std::exchange(hasConstant_, true)) addClause("value", constant, parser_.rangeFrom(begin), true);
  types_.see(Token{.kind = TokenKind::Colon}, open_.size());
  if (constant.type()) types_.see(constant.type(), open_.size());
  last_ = Item::Type;
}

void OpParser::LooseReader::readDialectAttribute() {
  const bool isAlias = !isGluedToNext('<') && token().text.find('.') == std::string_view::npos;
  const std::optional<uint32_t> end = isGluedToNext('<') ? findEndOfBody() : token().range.end;
  // A type behind it is more likely the op's than the attribute's.
  if (end && (isDigit(token().text[1]) || (!isAlias && parser_.lexer().tokenAt(*end).is(TokenKind::Colon)))) {
    return skipTo(*end);
  }
  const uint32_t nameEnd = token().range.end;
  frame_.isBroken |= !parser_.parseAttribute();
  skipTo(std::max(end.value_or(nameEnd), parser_.gap().end));
}

void OpParser::LooseReader::readSymbol() {
  const uint32_t begin = parser_.position();
  const auto reference = parser_.parseAttribute().dyn_cast_or_null<SymbolRefAttr>();
  last_ = Item::Token;
  if (!reference) {
    frame_.isBroken = true;
  } else if (hasOnlyWords_ && reference.nested().empty() && mayDefineSymbol()) {
    leadingSymbol_ = reference;
    leadingSymbolRange_ = parser_.rangeFrom(begin);
  } else {
    addClause(++symbolCount_ == 1 ? "symbol" : concat("symbol_", symbolCount_), reference, parser_.rangeFrom(begin),
              true);
  }
}

void OpParser::LooseReader::readLocation() {
  const uint32_t begin = parser_.gap().end;
  Location location = state_.location;
  if (!parser_.parseOptionalLocation(location)) {
    frame_.isBroken = true;
    last_ = Item::Token;
    return;
  }
  if (open_.empty() && atEnd()) {
    state_.location = location;
    last_ = Item::Location;
    return;
  }
  if (Mention* mention = openMention()) {
    Trailer& trailer = writeTrailer(*mention);
    trailer.location = location;
    trailer.locationRange = parser_.rangeFrom(begin);
  }
}

void OpParser::LooseReader::readBraces() {
  if (atRegion()) {
    isInMention_ = false;
    readRegion();
    last_ = Item::Region;
    return;
  }
  const BraceContent content = classifyBraces(parser_.lexer(), token());
  // As in `layout{Identity}` and `window = {…}`, the braces may belong to the word before them.
  const bool isGlued =
      last_ == Item::Token && previous_.is(TokenKind::Identifier) && previous_.range.end == parser_.position();
  const bool hasItsPlace = open_.empty() ? !previous_.is(TokenKind::Equal) : last_ == Item::Type;
  if (hasItsPlace && content != BraceContent::Other && content != BraceContent::Operations &&
      (content == BraceContent::Entries || !isGlued) && holdsOnlyAttributes(parser_.lexer(), token())) {
    return readDictionary();
  }
  isInMention_ = false;
  readToken();
}

void OpParser::LooseReader::readDictionary() {
  const uint32_t opener = parser_.position();
  DictionarySource source;
  const DictionaryAttr dictionary = parser_.parseDictionary(&source);
  last_ = Item::Token;
  if (!dictionary) {
    frame_.isBroken = true;
    open_.push_back({TokenKind::LBrace, opener, false});
    ++openBraces_;
    return skipTo(std::max(opener + 1, parser_.gap().end));
  }
  if (!open_.empty()) {
    if (Mention* mention = openMention()) writeTrailer(*mention).attributes = dictionary;
    return;
  }
  isInMention_ = false;
  // An op has one dictionary to add to: its last.
  const uint32_t start = state_.source.attributes.range.begin;
  for (const AttributeSource& entry : state_.source.attributes.entries) {
    clauseAttributes_.push_back({entry.name, state_.attributes.lookup(entry.name.value())});
    frame_.clauses.push_back({entry.shifted(start), {}, true});
  }
  state_.attributes = dictionary;
  state_.source.attributes = source;
  state_.source.hasAttributesKeyword = previous_.isKeyword("attributes");
}

/// `<` dictionary `>`
bool OpParser::LooseReader::readProperties() {
  if (!open_.empty() || state_.properties || !isGluedToNext('{')) return false;
  const Token brace = peek();
  if (classifyBraces(parser_.lexer(), brace) != BraceContent::Entries || !holdsOnlyAttributes(parser_.lexer(), brace)) {
    return false;
  }
  readToken();
  state_.properties = parser_.parseDictionary(&state_.source.properties);
  frame_.isBroken |= !state_.properties;
  return true;
}

void OpParser::LooseReader::addClause(std::string_view key, Attribute value, SourceRange range, bool isPlain) {
  const StringAttr name = StringAttr::get(parser_.context(), key);
  clauseAttributes_.push_back({name, value});
  frame_.clauses.push_back({{name, range, range}, {}, isPlain});
}

void OpParser::LooseReader::finishAttributes() {
  Context& context = parser_.context();
  if (leadingSymbol_ && state_.operands.empty()) {
    addClause(kSymbolName, StringAttr::get(context, leadingSymbol_.root()), leadingSymbolRange_, false);
  } else if (leadingSymbol_) {
    addClause("symbol", leadingSymbol_, leadingSymbolRange_, true);
  }
  const auto hasAttributes = [](const Mention& mention) { return static_cast<bool>(mention.trailer().attributes); };
  if (hasSignature_ && std::any_of(mentions_.begin(), mentions_.end(), hasAttributes)) {
    std::vector<Attribute> dictionaries;
    for (const Mention& mention : mentions_) {
      if (mention.role != Mention::Role::Argument) continue;
      dictionaries.push_back(hasAttributes(mention) ? mention.trailer().attributes : DictionaryAttr::get(context, {}));
    }
    addClause(kArgumentAttributes, ArrayAttr::get(context, dictionaries),
              {mentions_.front().use.range.begin, mentions_.back().use.range.end}, false);
  }
  if (!state_.attributes && state_.regions.empty() && !leadingSymbol_) {
    const uint32_t place = dictionaryPlace_ == 0 ? end_ : dictionaryPlace_;
    state_.source.attributes.range = {place, place};
  }
  if (clauseAttributes_.empty()) return;

  // The names of clauses are made up, so they give way to those of the dictionary.
  std::vector<NamedAttribute> all;
  if (state_.attributes) all.assign(state_.attributes.entries().begin(), state_.attributes.entries().end());
  HashSet<StringAttr> names;
  for (const NamedAttribute& entry : all) names.insert(entry.name);
  size_t kept = 0;
  for (size_t i = 0; i < clauseAttributes_.size(); ++i) {
    if (!names.insert(clauseAttributes_[i].name).second) continue;
    all.push_back(clauseAttributes_[i]);
    frame_.clauses[kept++] = frame_.clauses[i];
  }
  frame_.clauses.resize(kept);
  state_.attributes = DictionaryAttr::get(context, all);
}

void OpParser::LooseReader::finishResults() {
  uint64_t count = 0;
  for (const ResultGroup& group : frame_.results) count += group.count;
  // The size of a group is the user's to choose, so it may not cost more memory than the op's text would justify.
  constexpr uint64_t kMostResultsPerByte = 8;
  uint64_t ownBytes = end_ - frame_.begin;
  for (const Region* region : state_.regions) ownBytes -= region->range.size();
  if (count > kMostResultsPerByte * ownBytes) {
    parser_.error("result-names"_code, {frame_.begin, frame_.results.back().range.end})
        << "this names " << count << " results, which is more than an op this short can have";
    frame_.isBroken = true;
    return;
  }
  state_.resultTypes = types_.resultTypes(state_.operands, count, subscripts_);
  state_.resultTypes.resize(count, PoisonType::get(parser_.context(), "?"));
  frame_.guessesResultTypes = !types_.isFullSignature(state_.operands.size(), count);
}

}  // namespace irpad
