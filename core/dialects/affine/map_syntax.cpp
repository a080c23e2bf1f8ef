#include "dialects/affine/map_syntax.h"

#include "builtin/affine_text.h"
#include "formats/mlir/affine_parser.h"

namespace irpad::affine {

std::optional<size_t> parseInputs(OpParser& parser, ParsedOp& state) {
  std::vector<ValueUse> uses;
  if (!parser.parseValueUses(uses, Delimiter::Paren)) return std::nullopt;
  const size_t dimensions = uses.size();
  if (parser.at(TokenKind::LBracket) && !parser.parseValueUses(uses, Delimiter::Bracket)) return std::nullopt;
  parser.addOperands(state, uses, IndexType::get(parser.context()));
  return dimensions;
}

bool parseInputsOf(OpParser& parser, ParsedOp& state, Attribute mapOrSet) {
  const uint32_t begin = parser.position();
  const size_t earlier = state.operands.size();
  const std::optional<size_t> dimensions = parseInputs(parser, state);
  if (!dimensions) return false;
  const size_t symbols = state.operands.size() - earlier - *dimensions;
  const auto fits = [&](auto attribute) {
    return (*dimensions == attribute.dimensionCount() && symbols == attribute.symbolCount()) ||
           parser.error("affine-operand-count"_code, parser.rangeFrom(begin))
               << mapOrSet << " takes " << counted(attribute.dimensionCount(), "dimension") << " in '(…)' and "
               << counted(attribute.symbolCount(), "symbol") << " in '[…]', but is given " << *dimensions << " and "
               << symbols;
  };
  return mapOrSet.isa<AffineMapAttr>() ? fits(mapOrSet.cast<AffineMapAttr>()) : fits(mapOrSet.cast<IntegerSetAttr>());
}

void printWithInputs(OpPrinter& printer, const MapUse& use) {
  printer << use.attribute << '(';
  printer.printValues(use.operands.first(use.dimensionCount));
  printer << ')';
  if (use.symbolCount == 0) return;
  printer << '[';
  printer.printValues(use.operands.subspan(use.dimensionCount));
  printer << ']';
}

bool SubscriptReader::parseOne() {
  meanings_.clear();
  return parseResult();
}

bool SubscriptReader::parseList(Delimiter delimiter) {
  meanings_.clear();
  return parser_.parseList(delimiter, [&] { return parseResult(); });
}

bool SubscriptReader::parseResult() {
  return static_cast<bool>(results_.emplace_back(parseAffineExpr(parser_, [&] { return parseVariable(); })));
}

/// value | `symbol` `(` value `)`
AffineExpr SubscriptReader::parseVariable() {
  const bool isSymbol = parser_.consumeKeyword("symbol");
  const uint32_t opener = parser_.position();
  if (!isSymbol && !parser_.at(TokenKind::PercentIdentifier)) {
    return parser_.expected("a value such as '%i', 'symbol(%n)', an integer or '('");
  }
  if (isSymbol && !parser_.parseToken(TokenKind::LParen, "after 'symbol'")) return {};
  const std::optional<ValueUse> use = parser_.parseValueUse();
  if (!use || (isSymbol && !parser_.parseClosing(TokenKind::RParen, opener))) return {};

  const std::string name = concat(use->name, '#', use->index);
  AffineExpr& meaning = meanings_[name];
  if (meaning) return meaning;
  Inputs& inputs = isSymbol ? symbols_ : dimensions_;
  const auto [entry, isNew] = inputs.positions.try_emplace(name, static_cast<unsigned>(inputs.uses.size()));
  if (isNew) inputs.uses.push_back(*use);
  meaning = (isSymbol ? AffineExpr::symbol : AffineExpr::dimension)(parser_.context(), entry->second);
  return meaning;
}

AffineMapAttr SubscriptReader::map() const {
  return AffineMapAttr::get(parser_.context(), static_cast<unsigned>(dimensions_.uses.size()),
                            static_cast<unsigned>(symbols_.uses.size()), results_);
}

void SubscriptReader::addOperandsTo(ParsedOp& state) const {
  parser_.addOperands(state, dimensions_.uses, IndexType::get(parser_.context()));
  parser_.addOperands(state, symbols_.uses, IndexType::get(parser_.context()));
}

void printSubscripts(OpPrinter& printer, const MapUse& use, std::span<const AffineExpr> results) {
  const auto printVariable = [&](AffineExpr variable) {
    variable.kind() == AffineKind::Symbol ? printer << "symbol(" << use[variable] << ')' : printer << use[variable];
  };
  printer.printList(results, [&](AffineExpr result) { writeAffineExpr(printer, result, printVariable); });
}

}  // namespace irpad::affine
