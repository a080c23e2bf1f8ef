// What is done with an op that cannot be read. Its text is gone through again without a grammar, to find where it ends
// and to keep what can be made out: the values it uses, its dictionaries and its regions.

#include "formats/mlir/op_frame.h"
#include "formats/mlir/scopes.h"
#include "ops/op_definition.h"

namespace irpad {

bool OpParser::atOperationStart() const {
  using enum TokenKind;
  Token next = lexer().tokenAt(token().range.end);
  switch (token().kind) {
    case PercentIdentifier: {
      // `%a, %b:2 =` begins an op, and `%a, %b : i32` goes on with one.
      constexpr unsigned kMostTokens = 64;
      for (unsigned i = 0; i < kMostTokens; ++i, lexer().lex(next.range.end, next)) {
        if (!next.is(Comma) && !next.is(PercentIdentifier) && !next.is(Colon) && !next.is(Integer)) break;
      }
      return next.is(Equal) || next.is(String);
    }
    case String:
      return next.is(LParen);
    case Identifier:
      if (next.is(Equal) || token().text == "attributes" || token().text == "loc" || atType()) return false;
      // `dense<…>` is an attribute that has been moved to a line of its own.
      if (next.is(Less) && next.range.begin == token().range.end && token().text.find('.') == std::string_view::npos) {
        return false;
      }
      return token().text != "else" && token().text != "do" && token().text != "default" && token().text != "case";
    case HashIdentifier:
    case BangIdentifier:
      return regionDepth_ == 0 && next.is(Equal);
    case CaretIdentifier:
    case MetadataBegin:
      return true;
    default:
      return false;
  }
}

bool OpParser::atRegionStart() const {
  using enum TokenKind;
  const Token first = lexer().tokenAt(token().range.end);
  const Token second = lexer().tokenAt(first.range.end);
  if (first.is(PercentIdentifier) || first.is(CaretIdentifier)) return true;
  if (first.is(String) && second.is(LParen)) return true;
  const bool endsLine =
      SourceRange{token().range.end, first.range.begin}.of(text()).find('\n') != std::string_view::npos;
  return endsLine && !second.is(Equal) && !second.is(Comma);
}

void OpParser::skipLine() {
  do {
    advance();
  } while (!at(TokenKind::End) && !atLineStart());
}

void OpParser::salvageOperation(Frame& frame, uint32_t begin) {
  frame.isBroken = frame.isBeingSalvaged = true;
  if (hasGivenUp_) return;
  ParsedOp& state = frame.state;
  // An op that has its line to itself is not ended by a `}` on that line: that closes a dictionary whose `{` is lost.
  resumeAt(frame.begin);
  const bool hasOwnLine = atLineStart();
  resumeAt(std::max(begin, frame.regionsEnd));

  // Names that are not defined yet: the arguments of a region, or in a graph, operands that are defined further down.
  std::vector<ValueUse> strangers;
  const Type unknown = PoisonType::get(context_, "?");
  if (state.regions.empty()) {
    state.operands.clear();
    state.operandRanges.clear();
  } else if (state.operands.empty()) {
    addOperands(state, frame.uses, unknown);
  }

  for (unsigned openBraces = 0; !at(TokenKind::End) && !hasGivenUp_;) {
    if (at(TokenKind::RBrace)) {
      const Token next = lexer().tokenAt(token().range.end);
      const bool goesOn = next.is(TokenKind::Colon) || next.is(TokenKind::Greater);
      const bool closesRegion = atLineStart() ? !goesOn : openBraces == 0 && !hasOwnLine && !goesOn;
      if (closesRegion && regionDepth_ > 0) break;
      openBraces -= openBraces > 0;
      advance();
    } else if (atLineStart() && atOperationStart()) {
      break;
    } else if (at(TokenKind::LBrace)) {
      salvageBraces(frame, strangers, openBraces);
    } else if (at(TokenKind::PercentIdentifier)) {
      ValueUse use{token().text, 0, token().range};
      advance();
      if (at(TokenKind::HashIdentifier) && token().text.size() < 8 && isDigit(token().text[1])) {
        for (const char digit : token().text.substr(1)) use.index = use.index * 10 + (digit - '0');
        use.range.end = token().range.end;
        advance();
      }
      if (scopes_->isDefined(use.name)) {
        addOperand(state, use, unknown);
      } else {
        strangers.push_back(use);
      }
    } else if (at(TokenKind::CaretIdentifier) && !state.name->definition) {
      state.successors.push_back(parseSuccessor());
    } else {
      advance();
    }
  }
  addOperands(state, strangers, unknown);
}

void OpParser::salvageBraces(Frame& frame, std::vector<ValueUse>& strangers, unsigned& openBraces) {
  ParsedOp& state = frame.state;
  // The generic form has its regions in parentheses, so after anything else a lone word in braces is a key.
  const char before = text()[gap().end - 1];
  const bool isKey = state.source.isGeneric && before != '(' && before != ',' &&
                     lexer().tokenAt(token().range.end).is(TokenKind::Identifier);
  if (!isKey && atRegionStart()) {
    std::vector<RegionArgument> arguments;
    if (!state.source.isGeneric && !lexer().tokenAt(token().range.end).is(TokenKind::CaretIdentifier)) {
      HashSet<std::string_view> seen;
      for (const ValueUse& use : std::exchange(strangers, {})) {
        if (seen.insert(use.name).second) arguments.push_back({use.name, use.range, PoisonType::get(context_, "?")});
      }
    }
    const OpDefinition* definition = state.name->definition;
    const std::string_view outerDialect = defaultDialect_;
    if (definition && !state.source.isGeneric) defaultDialect_ = definition->defaultDialect;
    // Other dialects' functions, such as `gpu.func`, often end with a bare `return`.
    if (!definition && state.name->text.ends_with("func")) defaultDialect_ = "func";
    parseRegion(state, arguments);
    defaultDialect_ = outerDialect;
    return;
  }

  const uint32_t opener = position();
  const bool isProperties = text()[opener - 1] == '<';
  if (openBraces == 0 && (isProperties ? !state.properties : !state.attributes)) {
    // It may be no dictionary at all, or the very one that was reported, so it is read in silence.
    markPoisoned({opener, UINT32_MAX});
    DictionarySource source;
    const DictionaryAttr dictionary = parseDictionary(&source);
    markPoisoned({});
    if (dictionary) {
      (isProperties ? state.source.properties : state.source.attributes) = source;
      isProperties ? state.properties = dictionary : state.attributes = dictionary;
      return;
    }
    if (hasGivenUp_) return;
  }
  resumeAt(opener + 1);
  ++openBraces;
}

}  // namespace irpad
