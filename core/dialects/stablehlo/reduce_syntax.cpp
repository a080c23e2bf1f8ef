// reduce ::= (`(` input `init` `:` value `)`),+ (`applies` op-name)? `across` `dimensions` `=` list dictionary?
//            `:` function-type (`reducer` (`(` argument `,` argument `)`)+ region)?
//
// It has either the name of one op or a region. Each pair of the region's arguments belongs to one input, though the
// block has all the first ones before all the second.

#include "dialects/stablehlo/constraints.h"
#include "dialects/stablehlo/syntax.h"

namespace irpad::stablehlo {
namespace {

bool canBeApplied(const OperationName& applied, const OperationName& reduce) {
  return applied.definition && applied.dialect == reduce.dialect && applied.definition->has(Trait::Commutative);
}

Type scalarLike(Type type) {
  const Type element = elementTypeOrSelf(type);
  const Type scalar = RankedTensorType::getChecked(EmitError::silent(), type.context(), Shape(), element, Attribute());
  return scalar ? scalar : type;
}

/// The op whose name can stand for the whole body. Null if there is none.
const Operation* appliedOp(const Operation& op) {
  const Block& body = *op.region(0).front();
  const Operation& inner = *body.front();
  const Operation& exit = *body.back();
  const bool isAlone = inner.next() == &exit && body.arguments().size() == 2 && inner.allAttributes().empty() &&
                       exit.attributes().empty() && canBeApplied(inner.operationName(), op.operationName());
  return isAlone && &inner.operand(0) == &body.argument(0) && &inner.operand(1) == &body.argument(1) &&
                 &exit.operand(0) == &inner.result(0) && inner.operand(0).type() == scalarLike(op.operand(0).type())
             ? &inner
             : nullptr;
}

/// Null after an error.
const OperationName* readAppliedName(OpParser& parser, const OperationName& reduce) {
  if (!parser.at(TokenKind::Identifier)) return parser.expected("the name of an op");
  const OperationName& name = parser.context().operationName(parser.token().text);
  if (!canBeApplied(name, reduce)) {
    return parser.error("reducer"_code, parser.token().range)
           << "'applies' takes an op of " << inQuotes(reduce.dialectName()) << " whose two operands can change places, "
           << "such as '" << reduce.dialectName() << ".add'; any other needs a 'reducer' region";
  }
  parser.advance();
  return &name;
}

void buildAppliedBody(OpParser& parser, ParsedOp& state, const OperationName& applied, Type input) {
  Context& context = parser.context();
  Block& body = Block::create(context);
  parser.addEmptyRegion(state).append(body);
  const Type scalar = scalarLike(input);
  const std::vector<Value*> arguments{&body.addArgument(scalar, state.location),
                                      &body.addArgument(scalar, state.location)};
  Operation& inner = Operation::create(context, {&applied, state.location, arguments, {scalar}});
  body.append(inner);
  const OperationName& exit = context.operationName(state.name->definition->terminator);
  body.append(Operation::create(context, {&exit, state.location, {&inner.result(0)}}));
}

bool readReducer(OpParser& parser, ParsedOp& state) {
  if (!parser.parseKeyword("reducer")) return false;
  std::array<std::vector<RegionArgument>, 2> arguments;
  const auto readInto = [&](size_t side) {
    const std::optional<RegionArgument> argument = parser.parseArgument(OpParser::ArgumentSyntax::NameAndType);
    if (argument) arguments[side].push_back(*argument);
    return argument.has_value();
  };
  for (uint32_t opener = parser.position(); parser.consume(TokenKind::LParen); opener = parser.position()) {
    if (!readInto(0) || !parser.parseToken(TokenKind::Comma) || !readInto(1) ||
        !parser.parseClosing(TokenKind::RParen, opener)) {
      return false;
    }
  }
  arguments[0].insert(arguments[0].end(), arguments[1].begin(), arguments[1].end());
  return parser.parseRegion(state, arguments[0]) != nullptr;
}

}  // namespace

bool readReduce(OpParser& parser, ParsedOp& state) {
  std::array<std::vector<ValueUse>, 2> uses;
  const auto readInto = [&](size_t side) {
    const std::optional<ValueUse> use = parser.parseValueUse();
    if (use) uses[side].push_back(*use);
    return use.has_value();
  };
  do {
    const uint32_t opener = parser.position();
    if (!parser.parseToken(TokenKind::LParen) || !readInto(0) || !parser.parseKeyword("init") ||
        !parser.parseToken(TokenKind::Colon) || !readInto(1) || !parser.parseClosing(TokenKind::RParen, opener)) {
      return false;
    }
  } while (parser.consume(TokenKind::Comma) && parser.at(TokenKind::LParen));
  uses[0].insert(uses[0].end(), uses[1].begin(), uses[1].end());

  const bool isShort = parser.consumeKeyword("applies");
  const OperationName* applied = isShort ? readAppliedName(parser, *state.name) : nullptr;
  if ((isShort && !applied) || !parser.parseKeyword("across") || !parser.parseKeyword("dimensions") ||
      !parser.parseToken(TokenKind::Equal)) {
    return false;
  }
  uint32_t begin = parser.position();
  const Attribute dimensions = state.name->definition->attributes.front().constraint->read(parser);
  if (!dimensions || !parser.addAttribute(state, "dimensions", dimensions, parser.rangeFrom(begin)) ||
      !parser.parseOptionalAttributes(state) || !parser.parseToken(TokenKind::Colon, "and the op's type")) {
    return false;
  }
  begin = parser.position();
  const FunctionType type = parser.parseFunctionType();
  if (!type) return false;
  state.resultTypes.assign(type.results().begin(), type.results().end());
  if (!parser.addOperands(state, uses[0], type.inputs(), parser.rangeFrom(begin))) return false;
  if (!applied) return readReducer(parser, state);
  // The ops that are implied share the location.
  if (!parser.parseOptionalLocation(state.location)) return false;
  buildAppliedBody(parser, state, *applied, type.inputs().front());
  return true;
}

void writeReduce(OpPrinter& printer, const Operation& op) {
  const size_t inputs = op.operands().size() / 2;
  for (size_t i = 0; i < inputs; ++i) {
    printer << (i == 0 ? "(" : ", (") << op.operand(i) << " init: " << op.operand(inputs + i) << ')';
  }
  const Operation* applied = appliedOp(op);
  if (applied) printer << " applies " << applied->name();
  (printer << " across dimensions = [").printList(integersIn(op.attribute("dimensions")));
  (printer << ']').printOptionalAttributes(op.attributes());
  (printer << " : ").printFunctionalType(op);
  if (applied) return;

  printer.printNewline();
  printer << " reducer";
  const Block& body = *op.region(0).front();
  for (size_t i = 0; i < inputs; ++i) {
    (printer << '(').printArgument(body.argument(i));
    (printer << ", ").printArgument(body.argument(inputs + i));
    printer << ") ";
  }
  (printer << ' ').printRegion(op.region(0), {.entryArguments = false});
}

}  // namespace irpad::stablehlo
