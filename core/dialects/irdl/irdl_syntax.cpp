#include "dialects/irdl/irdl_syntax.h"

#include "dialects/irdl/vocabulary.h"
#include "formats/mlir/short_forms.h"

namespace irpad::irdl {
namespace {

std::optional<Arity> arityNamed(std::string_view keyword) {
  const auto found = std::find(std::begin(kArityKeywords), std::end(kArityKeywords), keyword);
  if (found == std::end(kArityKeywords)) return std::nullopt;
  return static_cast<Arity>(found - std::begin(kArityKeywords));
}

bool parseConstraintUse(OpParser& parser, ParsedOp& state, Type type) {
  if (!parser.at(TokenKind::PercentIdentifier)) {
    return parser.expected("a constraint, which is a value such as %0 that an op like 'irdl.is' defines");
  }
  const std::optional<ValueUse> use = parser.parseValueUse();
  if (use) parser.addOperand(state, *use, type);
  return use.has_value();
}

/// Reads an attribute that the syntax writes outside the dictionary.
bool parseClause(OpParser& parser, ParsedOp& state, std::string_view key, FunctionRef<Attribute()> parse) {
  const uint32_t begin = parser.position();
  const Attribute value = parse();
  return value && parser.addAttribute(state, key, value, parser.rangeFrom(begin));
}

}  // namespace

/// `[` ((arity | variadicity-attribute) `,`)* `]`
Attribute readVariadicityArray(Parser& parser, Type) {
  std::vector<Arity> arities;
  const auto parseOne = [&] {
    const auto arity = parser.at(TokenKind::HashIdentifier) ? parser.parseAttribute<VariadicityAttr>("a variadicity")
                                                            : VariadicityAttr::readStripped(parser);
    if (arity) arities.push_back(static_cast<Arity>(arity.index()));
    return static_cast<bool>(arity);
  };
  if (!parser.parseList(Delimiter::Bracket, parseOne)) return {};
  return VariadicityArrayAttr::get(parser.context(), arities);
}

/// symbol-name (`attributes` dictionary)? region?
bool readDefinition(OpParser& parser, ParsedOp& state) {
  const auto parseName = [&] { return constraints::kBareSymbol.read(parser); };
  if (!parseClause(parser, state, kSymbolName, parseName) || !parser.parseOptionalAttributesWithKeyword(state)) {
    return false;
  }
  Region* body = parser.at(TokenKind::LBrace) ? parser.parseRegion(state) : &parser.addEmptyRegion(state);
  if (body && body->empty()) body->append(Block::create(parser.context()));
  return body != nullptr;
}

void writeDefinition(OpPrinter& printer, const Operation& op) {
  printer << ' ';
  printer.printSymbolName(symbolName(op).value());
  printer.printOptionalAttributes(op.attributes(), {}, /*withKeyword=*/true);
  printer << ' ';
  if (!op.region(0).front()->empty()) printer.printRegion(op.region(0), {});
}

/// `(` (bare-id `:` arity? value `,`)* `)` dictionary?
bool readList(OpParser& parser, ParsedOp& state) {
  Context& context = parser.context();
  const bool hasArities = state.name->definition->findAttribute(kVariadicity) != nullptr;
  const Type type = state.name->definition->operands[0].constraint->build(context);
  std::vector<Attribute> names;
  std::vector<Arity> arities;
  const auto parseEntry = [&]() -> bool {
    if (!parser.at(TokenKind::Identifier)) return parser.expectedHere("a name, as in 'lhs: %0'");
    names.push_back(StringAttr::get(context, parser.token().text));
    parser.advance();
    if (!parser.parseToken(TokenKind::Colon, "after the name")) return false;
    const std::optional<Arity> arity = hasArities ? arityNamed(parser.token().text) : std::nullopt;
    if (arity) parser.advance();
    arities.push_back(arity.value_or(Arity::One));
    return parseConstraintUse(parser, state, type);
  };
  const auto parseEntries = [&] {
    return parser.parseList(Delimiter::Paren, parseEntry) ? ArrayAttr::get(context, names) : Attribute();
  };
  if (!parseClause(parser, state, "names", parseEntries)) return false;
  if (hasArities) state.setAttribute(context, kVariadicity, VariadicityArrayAttr::get(context, arities));
  return parser.parseOptionalAttributes(state);
}

void writeList(OpPrinter& printer, const Operation& op) {
  printer << '(';
  printer.printList(entriesOf(op), [&](const Entry& entry) {
    printer << entry.name << ": ";
    if (entry.arity != Arity::One) printer << kArityKeywords[static_cast<size_t>(entry.arity)] << ' ';
    printer << *entry.constraint;
  });
  printer << ')';
  printer.printOptionalAttributes(op.attributes());
}

/// (`{` string `=` value (`,` string `=` value)* `}`)? dictionary?
bool readAttributeList(OpParser& parser, ParsedOp& state) {
  Context& context = parser.context();
  std::vector<Attribute> names;
  const auto parseEntry = [&]() -> bool {
    if (parser.at(TokenKind::Identifier)) {
      const std::string quoted = concat('"', parser.token().text, '"');
      return parser.expectedHere("the attribute's name in quotes").replaceWith(quoted);
    }
    names.push_back(parser.parseAttribute());
    return names.back() && parser.parseToken(TokenKind::Equal, "after the name") &&
           parseConstraintUse(parser, state, ConstraintType::get(context));
  };
  const auto parseEntries = [&] {
    const uint32_t opener = parser.position();
    const bool isRead = !parser.consume(TokenKind::LBrace) || (parser.parseList(Delimiter::None, parseEntry) &&
                                                               parser.parseClosing(TokenKind::RBrace, opener));
    return isRead ? ArrayAttr::get(context, names) : Attribute();
  };
  return parseClause(parser, state, kAttributes.namesKey, parseEntries) && parser.parseOptionalAttributes(state);
}

void writeAttributeList(OpPrinter& printer, const Operation& op) {
  printer << ' ';
  if (!op.operands().empty()) {
    const auto names = op.attribute<ArrayAttr>(kAttributes.namesKey).elements();
    printer << '{';
    printer.printList(op.operands(), [&](const OpOperand& use) { printer << names[use.index()] << " = " << use; });
    printer << '}';
  }
  printer.printOptionalAttributes(op.attributes());
}

}  // namespace irpad::irdl
