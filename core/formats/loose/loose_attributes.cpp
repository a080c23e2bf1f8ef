// The attributes of an op of unknown syntax, and where more could be written.

#include <algorithm>

#include "builtin/shaped_types.h"
#include "formats/loose/loose_lookahead.h"
#include "formats/loose/loose_reader.h"
#include "formats/mlir/parser_state.h"
#include "ops/function.h"
#include "ops/symbols.h"

namespace irpad {

/// A word with a `<` glued to it.
void OpParser::LooseReader::readWord() {
  const std::string_view word = token().text;
  if (word == "dense" || word == "dense_resource" || word == "sparse") return readConstant();
  if (word != "affine_map" && word != "affine_set") return readToken();
  frame_.isBroken |= !parser_.parseAttribute();
  last_ = Item::Token;
}

std::optional<uint32_t> OpParser::LooseReader::findEndOfBody() const {
  const auto [isClosed, end] = parser_.state_->bodies.scan(parser_.lexer(), token().range.end);
  return isClosed ? std::optional(end) : std::nullopt;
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
  if (constantRange_.empty()) {
    constantRange_ = parser_.rangeFrom(begin);
    addClause("value", constant, constantRange_, true);
  }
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
  // The `{}` and `{"x"}` of `all_reduce {"x"} %t` are lists that only look like dictionaries.
  const auto isLoneString = [&](const AttributeSource& entry) {
    return parser_.text()[opener + entry.entry.begin] == '"' && dictionary.lookup(entry.name.value()).isa<UnitAttr>();
  };
  if (!previous_.isKeyword("attributes") && !token().is(TokenKind::Colon) &&
      std::all_of(source.entries.begin(), source.entries.end(), isLoneString)) {
    return;
  }
  // An op has one dictionary to add to: its last.
  demoteDictionary();
  state_.attributes = dictionary;
  state_.source.attributes = source;
  state_.source.hasAttributesKeyword = previous_.isKeyword("attributes");
  // Between two words, as in `match attributes {…} in %x`, it is a clause's.
  const bool followsWord = previous_.is(TokenKind::Identifier) && previous_.range != state_.source.name &&
                           previous_.range.begin != typeRange_.begin && previous_.range.begin != constantRange_.begin;
  if (followsWord && token().is(TokenKind::Identifier) && !parser_.atLineStart() && !token().isKeyword("loc") &&
      !atEnd()) {
    demoteDictionary();
  }
}

/// Makes clauses of its entries, which can be changed but not added to.
void OpParser::LooseReader::demoteDictionary() {
  const DictionarySource source = std::exchange(state_.source.attributes, {});
  for (const AttributeSource& entry : source.entries) {
    clauseAttributes_.push_back({entry.name, state_.attributes.lookup(entry.name.value())});
    frame_.clauses.push_back({entry.shifted(source.range.begin), {}, true});
  }
  state_.attributes = {};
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
  if (!state_.attributes) {
    const uint32_t place = findDictionaryPlace();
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

// Each op has its own place for a dictionary: `tensor.dim {…} %t, %i : T`, but `math.pow %a, %b {…} : T`. Only in three
// forms do the dialects agree on it. For any other this gives 0.
uint32_t OpParser::LooseReader::findDictionaryPlace() const {
  if (!state_.regions.empty() || leadingSymbol_ || hasString_ || frame_.isBroken) return 0;
  const Lexer& lexer = parser_.lexer();
  const uint32_t first = lexer.tokenAt(state_.source.name.end).range.begin;
  const auto& operands = state_.operands;
  const Type result = state_.resultTypes.size() == 1 ? state_.resultTypes.front() : Type();
  // `op {…} dense<…> : tensor<…>`
  if (result.isa<RankedTensorType>() && constantRange_ == SourceRange{first, end_}) return state_.source.name.end;
  if (colonCount_ != 1) return 0;

  // `op … {…} : (…) -> …`
  const bool endsWithArguments = parser_.text()[beforeColon_ - 1] == ')';
  if (types_.isFunctional()) {
    return endsWithArguments || (!operands.empty() && operands.size() == types_.inputs().size()) ? beforeColon_ : 0;
  }

  // `op %a, %b {…} : tensor<…>`, where that is the type of every operand and of the result.
  const auto hasThatType = [&](const Value* operand) { return operand->type() == result; };
  const bool isElementwise = result.isa<RankedTensorType>() && !operands.empty() && listsOperands() &&
                             state_.operandRanges.front().begin == first &&
                             state_.operandRanges.back().end == beforeColon_ &&
                             std::all_of(operands.begin(), operands.end(), hasThatType);
  const uint32_t behindColon = lexer.tokenAt(lexer.tokenAt(beforeColon_).range.end).range.begin;
  return isElementwise && typeRange_ == SourceRange{behindColon, end_} ? beforeColon_ : 0;
}

}  // namespace irpad
