#include "formats/mlir/function_syntax.h"

#include <algorithm>

#include "ops/function.h"
#include "ops/symbols.h"

namespace irpad {
namespace {

/// type dictionary?
bool parseTypeAndAttributes(OpParser& parser, std::vector<Type>& types, std::vector<DictionaryAttr>& attributes) {
  types.push_back(parser.parseTypeOrPoison());
  if (!types.back()) return false;
  const bool hasAttributes = parser.at(TokenKind::LBrace);
  attributes.push_back(hasAttributes ? parser.parseDictionary() : DictionaryAttr());
  return !hasAttributes || attributes.back();
}

struct Arguments {
  std::vector<Type> types;
  std::vector<DictionaryAttr> attributes;
  /// Empty if only types are written.
  std::vector<RegionArgument> named;
};

/// `(` (`%name` `:` type dictionary? location?),* `)`, or the same with no names at all
bool parseArguments(OpParser& parser, Arguments& arguments) {
  return parser.parseList(Delimiter::Paren, [&]() -> bool {
    const bool isNamed = parser.at(TokenKind::PercentIdentifier);
    if (!arguments.types.empty() && isNamed == arguments.named.empty()) {
      return parser.expectedHere(isNamed ? "a type, as the arguments before this one have no names"
                                         : "a name such as '%x', as the arguments before this one have names");
    }
    if (!isNamed) {
      Location ignored;
      return parseTypeAndAttributes(parser, arguments.types, arguments.attributes) &&
             parser.parseOptionalLocation(ignored);
    }
    const auto argument = parser.parseArgument(OpParser::ArgumentSyntax::NameTypeAndAttributes);
    if (!argument) return false;
    arguments.types.push_back(argument->type);
    arguments.attributes.push_back(argument->attributes);
    arguments.named.push_back(*argument);
    return true;
  });
}

/// arguments results
bool parseSignature(OpParser& parser, ParsedOp& state, Arguments& arguments) {
  const uint32_t begin = parser.position();
  if (!parseArguments(parser, arguments)) return false;
  const SourceRange argumentsRange = parser.rangeFrom(begin);

  const uint32_t resultsBegin = parser.position();
  std::vector<Type> results;
  std::vector<DictionaryAttr> resultAttributes;
  if (!parseFunctionResults(parser, results, resultAttributes)) return false;

  Context& context = parser.context();
  const TypeAttr type = TypeAttr::get(context, FunctionType::get(context, arguments.types, results));
  return parser.addAttribute(state, kFunctionType, type, parser.rangeFrom(begin)) &&
         addAttributeList(parser, state, kArgumentAttributes, arguments.attributes, argumentsRange) &&
         addAttributeList(parser, state, kResultAttributes, resultAttributes, parser.rangeFrom(resultsBegin));
}

/// (`attributes` dictionary)?
bool parseFunctionAttributes(OpParser& parser, ParsedOp& state) {
  const bool hadVisibility = static_cast<bool>(state.attribute(kSymbolVisibility));
  const SourceRange keyword = parser.token().range;
  if (!parser.parseOptionalAttributesWithKeyword(state)) return false;
  if (!hadVisibility && state.attribute(kSymbolVisibility)) {
    parser.error("syntax"_code, keyword) << "'" << kSymbolVisibility
                                         << "' cannot stand in this dictionary; write the visibility before the name";
  }
  return true;
}

void printTypeAndAttributes(OpPrinter& printer, Type type, DictionaryAttr attributes) {
  printer << type;
  printer.printOptionalAttributes(attributes);
}

}  // namespace

bool parseVisibilityAndName(OpParser& parser, ParsedOp& state) {
  Context& context = parser.context();
  const Token first = parser.token();
  if (parser.consumeKeyword("public") || parser.consumeKeyword("private") || parser.consumeKeyword("nested")) {
    parser.addAttribute(state, kSymbolVisibility, StringAttr::get(context, first.text), first.range);
  }
  const SourceRange range = parser.token().range;
  const auto name = parser.parseSymbolName();
  return name && parser.addAttribute(state, kSymbolName, StringAttr::get(context, *name), range);
}

void printVisibilityAndName(OpPrinter& printer, const Operation& symbol) {
  printer << ' ';
  if (const auto visibility = symbol.attribute<StringAttr>(kSymbolVisibility)) printer << visibility.value() << ' ';
  printer.printSymbolName(stringValue(symbol.attribute(kSymbolName)));
}

bool parseFunctionResults(OpParser& parser, std::vector<Type>& types, std::vector<DictionaryAttr>& attributes) {
  if (!parser.consume(TokenKind::Arrow)) return true;
  if (parser.at(TokenKind::LParen)) {
    return parser.parseList(Delimiter::Paren, [&] { return parseTypeAndAttributes(parser, types, attributes); });
  }
  types.push_back(parser.parseTypeOrPoison());
  attributes.emplace_back();
  return static_cast<bool>(types.back());
}

void printFunctionResults(OpPrinter& printer, const Operation& function) {
  const auto types = functionType(function).results();
  if (types.empty()) return;
  printer << " -> ";
  const DictionaryAttr first = resultAttributes(function, 0);
  if (types.size() == 1 && (!first || first.empty())) return printer.printResultTypes(types);
  size_t index = 0;
  printer << '(';
  printer.printList(types,
                    [&](Type type) { printTypeAndAttributes(printer, type, resultAttributes(function, index++)); });
  printer << ')';
}

bool addAttributeList(OpParser& parser, ParsedOp& state, std::string_view key,
                      std::span<const DictionaryAttr> dictionaries, SourceRange range) {
  const auto isEmpty = [](DictionaryAttr dictionary) { return !dictionary || dictionary.empty(); };
  if (std::all_of(dictionaries.begin(), dictionaries.end(), isEmpty)) return true;
  std::vector<Attribute> elements(dictionaries.begin(), dictionaries.end());
  std::replace(elements.begin(), elements.end(), Attribute(), Attribute(DictionaryAttr::get(parser.context(), {})));
  return parser.addAttribute(state, key, ArrayAttr::get(parser.context(), elements), range);
}

/// visibility-and-name signature (`attributes` dictionary)? region?
bool readFunction(OpParser& parser, ParsedOp& state) {
  Arguments arguments;
  if (!parseVisibilityAndName(parser, state) || !parseSignature(parser, state, arguments) ||
      !parseFunctionAttributes(parser, state)) {
    return false;
  }
  if (!parser.at(TokenKind::LBrace)) {
    parser.addEmptyRegion(state);
    return true;
  }
  const uint32_t opener = parser.position();
  const Region* body = parser.parseRegion(state, arguments.named);
  if (body && body->empty()) {
    return parser.error("empty-function-body"_code, {opener, opener + 1})
           << "this function's body is empty; end it with a terminator, or leave out the braces to declare it";
  }
  return body != nullptr;
}

void writeFunction(OpPrinter& printer, const Operation& function) {
  const Region& body = function.region(0);
  printVisibilityAndName(printer, function);
  size_t index = 0;
  printer << '(';
  printer.printList(functionType(function).inputs(), [&](Type type) {
    const DictionaryAttr attributes = argumentAttributes(function, index);
    if (body.empty()) {
      printTypeAndAttributes(printer, type, attributes);
    } else {
      printer.printArgument(body.front()->argument(index), attributes);
    }
    ++index;
  });
  printer << ')';
  printFunctionResults(printer, function);
  printer.printOptionalAttributes(
      function.allAttributes(), {kSymbolName, kSymbolVisibility, kFunctionType, kArgumentAttributes, kResultAttributes},
      /*withKeyword=*/true);
  if (body.empty()) return;
  printer << ' ';
  printer.printRegion(body, {.entryArguments = false});
}

}  // namespace irpad
