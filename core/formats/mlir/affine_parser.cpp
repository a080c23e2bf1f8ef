#include "formats/mlir/affine_parser.h"

#include "formats/mlir/literal_parsers.h"
#include "support/hash_map.h"
#include "support/limits.h"

namespace irpad {
namespace {

class AffineParser {
 public:
  explicit AffineParser(Parser& parser) : parser_(parser), context_(parser.context()) {}

  AffineExpr parseOutsideMap(FunctionRef<AffineExpr()> parseVariable) {
    parseValue_ = parseVariable;
    return parseSum();
  }

  /// `affine_map` `<` variables `->` `(` (sum (`,` sum)*)? `)` `>`
  Attribute parseMap() {
    Attribute map;
    return parseWrapped([&] { return static_cast<bool>(map = parseBareMap()); }) ? map : Attribute();
  }

  Attribute parseBareMap() {
    const auto parseResult = [&] { return static_cast<bool>(exprs_.emplace_back(parseSum())); };
    if (!parseBody(TokenKind::Arrow, "before the results of a map", parseResult)) return {};
    return AffineMapAttr::get(context_, dimensionCount_, symbolCount_, exprs_);
  }

  /// `affine_set` `<` variables `:` `(` (constraint (`,` constraint)*)? `)` `>`
  Attribute parseSet() {
    const auto parseConstraints = [&] {
      return parseBody(TokenKind::Colon, "before the constraints of a set", [&] { return parseConstraint(); });
    };
    if (!parseWrapped(parseConstraints)) return {};
    if (exprs_.empty()) {
      exprs_.push_back(AffineExpr::constant(context_, 0));
      equalities_.push_back(1);
    }
    return IntegerSetAttr::get(context_, dimensionCount_, symbolCount_, exprs_, equalities_);
  }

 private:
  struct Variable {
    AffineExpr expr;
    SourceRange declaration;
  };

  /// keyword `<` inside `>`
  bool parseWrapped(FunctionRef<bool()> parseInside) {
    parser_.advance();
    const uint32_t opener = parser_.position();
    return parser_.parseToken(TokenKind::Less) && parseInside() && parser_.parseClosing(TokenKind::Greater, opener);
  }

  bool parseBody(TokenKind separator, std::string_view purpose, FunctionRef<bool()> parseItem) {
    return parseVariables() && parser_.parseToken(separator, purpose) && parser_.parseList(Delimiter::Paren, parseItem);
  }

  /// variables ::= `(` names? `)` (`[` names? `]`)?
  bool parseVariables() {
    const auto dimension = [&] { return parseDeclaration(AffineExpr::dimension(context_, dimensionCount_++)); };
    const auto symbol = [&] { return parseDeclaration(AffineExpr::symbol(context_, symbolCount_++)); };
    if (!parser_.parseList(Delimiter::Paren, dimension)) return false;
    return !parser_.at(TokenKind::LBracket) || parser_.parseList(Delimiter::Bracket, symbol);
  }

  bool parseDeclaration(AffineExpr variable) {
    const Token name = parser_.token();
    if (!parser_.consume(TokenKind::Identifier)) return parser_.expected(concat("a name such as ", variable));
    const auto [earlier, isNew] = variables_.try_emplace(name.text, Variable{variable, name.range});
    if (isNew) return true;
    return (parser_.error("affine-duplicate-name"_code, name.range) << inQuotes(name.text) << " is declared twice")
        .note(earlier->second.declaration, "first declared here");
  }

  /// constraint ::= sum (`>=` | `<=` | `==`) sum
  bool parseConstraint() {
    const uint32_t begin = parser_.position();
    const AffineExpr lhs = parseSum();
    if (!lhs) return false;
    const Token comparison = parser_.token();
    if (!comparison.is(TokenKind::Greater) && !comparison.is(TokenKind::Less) && !comparison.is(TokenKind::Equal)) {
      return parser_.expected("'>=', '<=' or '=='");
    }
    parser_.advance();
    if (!parser_.consume(TokenKind::Equal)) {
      const Report report = parser_.error("affine-constraint"_code, comparison.range);
      report << "a constraint compares with '>=', '<=' or '==', found " << inQuotes(comparison.text);
      return comparison.is(TokenKind::Equal) ? report.replaceWith("==") : report;
    }
    const AffineExpr rhs = parseSum();
    if (!rhs) return false;
    const AffineExpr difference = comparison.is(TokenKind::Less) ? subtract(rhs, lhs) : subtract(lhs, rhs);
    exprs_.push_back(difference);
    equalities_.push_back(comparison.is(TokenKind::Equal) ? 1 : 0);
    return static_cast<bool>(withinLimit(difference, begin));
  }

  /// sum ::= product ((`+` | `-`) product)*
  AffineExpr parseSum() {
    const uint32_t begin = parser_.position();
    AffineExpr sum = parseProduct();
    while (sum && (parser_.at(TokenKind::Plus) || parser_.at(TokenKind::Minus))) {
      const bool subtracts = parser_.at(TokenKind::Minus);
      parser_.advance();
      const AffineExpr term = parseProduct();
      if (!term) return {};
      sum = withinLimit(subtracts ? subtract(sum, term) : AffineExpr::combine(AffineKind::Add, sum, term), begin);
    }
    return sum;
  }

  /// product ::= operand ((`*` | `mod` | `floordiv` | `ceildiv`) operand)*
  AffineExpr parseProduct() {
    const uint32_t begin = parser_.position();
    AffineExpr product = parseOperand();
    while (product) {
      const std::optional<AffineKind> kind = consumeProductOperator();
      if (!kind) return refuseForeignOperator() ? AffineExpr() : product;
      const uint32_t operandBegin = parser_.position();
      const AffineExpr operand = parseOperand();
      if (!operand) return {};
      const auto emitError = [&](Code code, unsigned parameter) {
        return parser_.error(code, parser_.rangeFrom(parameter == EmitError::kWhole ? begin : operandBegin));
      };
      if (!AffineExpr::verifyOperands(emitError, *kind, product, operand)) return {};
      warnOfDivisor(*kind, operand, parser_.rangeFrom(operandBegin));
      product = withinLimit(AffineExpr::combine(*kind, product, operand), begin);
    }
    return product;
  }

  std::optional<AffineKind> consumeProductOperator() {
    if (parser_.consume(TokenKind::Star)) return AffineKind::Mul;
    for (const AffineKind kind : {AffineKind::Mod, AffineKind::FloorDiv, AffineKind::CeilDiv}) {
      if (parser_.consumeKeyword(spelling(kind))) return kind;
    }
    return std::nullopt;
  }

  /// True, after an error, at another language's way to divide.
  bool refuseForeignOperator() {
    const Token& token = parser_.token();
    if (token.text != "/" && token.text != "%") return false;
    (parser_.error("syntax"_code, token.range) << "affine expressions have no " << inQuotes(token.text))
        .suggest(spelling(token.text == "/" ? AffineKind::FloorDiv : AffineKind::Mod));
    return true;
  }

  /// operand ::= name | integer | `-` operand | `(` sum `)`
  AffineExpr parseOperand() {
    if (!parseValue_ && parser_.at(TokenKind::Identifier)) return parseVariableUse();
    if (parser_.at(TokenKind::Integer)) {
      const std::optional<int64_t> value = parser_.parseInteger();
      return value ? AffineExpr::constant(context_, *value) : AffineExpr();
    }
    const Parser::Nested nested(parser_);
    if (!nested) return {};
    const uint32_t begin = parser_.position();
    if (parser_.consume(TokenKind::Minus)) {
      const AffineExpr operand = parseOperand();
      return operand ? withinLimit(negate(operand), begin) : AffineExpr();
    }
    if (!parser_.consume(TokenKind::LParen)) {
      return parseValue_ ? (*parseValue_)() : parser_.expected("a dimension, a symbol, an integer or '('");
    }
    const AffineExpr sum = parseSum();
    return sum && parser_.parseClosing(TokenKind::RParen, begin) ? sum : AffineExpr();
  }

  AffineExpr parseVariableUse() {
    const Token name = parser_.token();
    if (name.isKeyword("symbol")) return parser_.expectedHere("a name other than the reserved 'symbol'");
    parser_.advance();
    if (const auto found = variables_.find(name.text); found != variables_.end()) return found->second.expr;
    NearestName nearest(name.text);
    for (const auto& [declared, variable] : variables_) nearest.consider(declared);
    return (parser_.error("affine-undeclared-name"_code, name.range)
            << inQuotes(name.text) << " is not declared as a dimension or a symbol")
        .suggest(nearest.best());
  }

  void warnOfDivisor(AffineKind kind, AffineExpr operand, SourceRange range) {
    const std::optional<int64_t> divisor = operand.asConstant();
    if (!divisor || apply(kind, 0, *divisor)) return;
    parser_.warning("affine-division-by-zero"_code, range)
        << '\'' << spelling(kind) << ' ' << *divisor << "' has no value; expected a "
        << (kind == AffineKind::Mod ? "positive modulus" : "divisor other than zero");
  }

  AffineExpr negate(AffineExpr expr) {
    return AffineExpr::combine(AffineKind::Mul, expr, AffineExpr::constant(context_, -1));
  }
  AffineExpr subtract(AffineExpr lhs, AffineExpr rhs) { return AffineExpr::combine(AffineKind::Add, lhs, negate(rhs)); }

  /// A long sum is a deep tree, though its text has no brackets.
  AffineExpr withinLimit(AffineExpr expr, uint32_t begin) {
    if (expr.storage()->depth < kMaxNesting) return expr;
    return parser_.error("limit-nesting"_code, parser_.rangeFrom(begin))
           << "the operators of this expression nest deeper than the limit of " << kMaxNesting;
  }

  Parser& parser_;
  Context& context_;
  /// Set outside a map, where values stand in the place of names.
  std::optional<FunctionRef<AffineExpr()>> parseValue_;
  HashMap<std::string_view, Variable> variables_;
  unsigned dimensionCount_ = 0;
  unsigned symbolCount_ = 0;
  std::vector<AffineExpr> exprs_;
  std::vector<uint8_t> equalities_;
};

}  // namespace

Attribute parseAffineMap(Parser& parser) { return AffineParser(parser).parseMap(); }
Attribute parseBareAffineMap(Parser& parser) { return AffineParser(parser).parseBareMap(); }
Attribute parseIntegerSet(Parser& parser) { return AffineParser(parser).parseSet(); }

AffineExpr parseAffineExpr(Parser& parser, FunctionRef<AffineExpr()> parseVariable) {
  return AffineParser(parser).parseOutsideMap(parseVariable);
}

}  // namespace irpad
