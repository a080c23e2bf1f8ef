#include "dialects/cf/switch_op.h"

#include <algorithm>
#include <numeric>

#include "dialects/cf/cf_simplifications.h"
#include "formats/mlir/op_parser.h"
#include "formats/mlir/op_printer.h"
#include "ir/dense_array.h"
#include "ops/builtin_constraints.h"
#include "ops/interfaces/execution.h"
#include "ops/verifier.h"
#include "support/limits.h"

namespace irpad::cf {
namespace {

constexpr std::string_view kValues = "case_values";
constexpr std::string_view kSegments = "case_operand_segments";

constexpr Constraint kIntegerElements =
    constraints::containerOf<constraints::kDenseElementsAttr, constraints::kInteger>;

/// block (`(` values `:` types `)`)?, giving the number of values
std::optional<int64_t> parseDestination(OpParser& parser, ParsedOp& state) {
  Block* block = parser.parseSuccessor();
  if (!block) return std::nullopt;
  state.successors.push_back(block);
  const uint32_t opener = parser.position();
  if (!parser.consume(TokenKind::LParen)) return 0;
  std::vector<ValueUse> uses;
  std::vector<Type> types;
  if (!parser.parseValueUses(uses) || !parser.parseToken(TokenKind::Colon, "before the types")) return std::nullopt;
  const uint32_t begin = parser.position();
  if (!parser.parseTypes(types) || !parser.addOperands(state, uses, types, parser.rangeFrom(begin)) ||
      !parser.parseClosing(TokenKind::RParen, opener)) {
    return std::nullopt;
  }
  return std::ssize(uses);
}

/// `true` | `false` | `-`? integer, in 64 bits. Unlike MLIR we take the unsigned ones too, as -1 is printed so.
std::optional<WideInt> parseCaseValue(OpParser& parser, IntegerType type) {
  if (parser.consumeKeyword("true")) return -1;
  if (parser.consumeKeyword("false")) return 0;
  const uint32_t begin = parser.position();
  const Token& token = parser.token();
  WideInt value = token.is(TokenKind::Integer) && token.text.size() <= 20 ? WideInt::fromLiteral(token.text) : -1;
  if (value.fits(64, /*isSigned=*/false)) {
    parser.advance();
  } else if (const auto number = parser.parseInteger()) {
    value = *number;
  } else {
    return std::nullopt;
  }
  if (!value.fits(type.width(), /*isSigned=*/true) && !value.fits(type.width(), /*isSigned=*/false)) {
    parser.warning("case-out-of-range"_code, parser.rangeFrom(begin))
        << value << " does not fit in " << type << ", so this is the case for " << value.wrapped(type.width(), false);
  }
  return value;
}

/// value `:` type `,` `[` `default` `:` destination (`,` integer `:` destination)* `]` dictionary?
bool readSwitch(OpParser& parser, ParsedOp& state) {
  const auto flag = parser.parseValueUse();
  if (!flag || !parser.parseToken(TokenKind::Colon, "before the type")) return false;
  const auto type = parser.parseType<IntegerType>("an integer type");
  if (!type || !parser.parseToken(TokenKind::Comma)) return false;
  parser.addOperand(state, *flag, type);

  const uint32_t opener = parser.position();
  if (!parser.parseToken(TokenKind::LBracket, "before the cases") || !parser.parseKeyword("default") ||
      !parser.parseToken(TokenKind::Colon)) {
    return false;
  }
  const auto defaultCount = parseDestination(parser, state);
  if (!defaultCount) return false;
  std::string values;
  std::vector<int64_t> counts;
  while (parser.consume(TokenKind::Comma)) {
    const auto value = parseCaseValue(parser, type);
    if (!value || !parser.parseToken(TokenKind::Colon, "after the case's value")) return false;
    const auto count = parseDestination(parser, state);
    if (!count) return false;
    // A type beyond the limit is refused below, and must not cost memory before that.
    if (type.width() <= kMaxIntegerBits) value->appendBytes(values, type.width());
    counts.push_back(*count);
  }
  if (!parser.parseClosing(TokenKind::RBracket, opener) || !parser.parseOptionalAttributes(state)) return false;

  Context& context = parser.context();
  if (!counts.empty()) {
    const int64_t shape[] = {std::ssize(counts)};
    const ShapedType vector = VectorType::get(context, shape, type, {});
    const auto dense = parser.checked<DenseElementsAttr>(state.source.name.begin, {}, vector, values);
    if (!dense) return false;
    state.setAttribute(context, kValues, dense);
  }
  const int64_t groups[] = {1, *defaultCount, std::ssize(state.operands) - 1 - *defaultCount};
  state.setAttribute(context, kSegments, DenseArrayAttr::ofIntegers(context, 32, counts));
  state.setAttribute(context, OpDefinition::kOperandSegmentSizes, DenseArrayAttr::ofIntegers(context, 32, groups));
  return true;
}

bool hasSoundSegments(const Operation& op) {
  const std::vector<int64_t> counts = op.attribute<DenseArrayAttr>(kSegments).integers();
  return counts.size() + 1 >= op.successors().size() &&
         std::accumulate(counts.begin(), counts.end(), int64_t{0}) == std::ssize(operandGroup(op, 2)) &&
         std::none_of(counts.begin(), counts.end(), [](int64_t count) { return count < 0; });
}

/// The default comes first.
std::vector<std::span<OpOperand>> passedByCase(const Operation& op) {
  std::vector passed{operandGroup(op, 1)};
  if (!hasSoundSegments(op)) return passed;
  const auto counts = op.attribute<DenseArrayAttr>(kSegments);
  for (std::span<OpOperand> rest = operandGroup(op, 2); passed.size() < op.successors().size();) {
    passed.push_back(rest.first(static_cast<size_t>(counts.integerAt(passed.size() - 1))));
    rest = rest.subspan(passed.back().size());
  }
  return passed;
}

/// Up to 64 bits MLIR prints it as unsigned, whatever the type.
WideInt caseValue(const Operation& op, size_t successor) {
  const WideInt value = op.attribute<DenseElementsAttr>(kValues).integerAt(static_cast<int64_t>(successor) - 1);
  const unsigned width = scalarWidth(op.operand(0).type());
  return width <= 64 ? value.wrapped(width, /*isSigned=*/false) : value;
}

void printDestination(OpPrinter& printer, const Block& block, std::span<OpOperand> passed) {
  printer << ": " << block;
  if (passed.empty()) return;
  printer << '(';
  printer.printValues(passed);
  printer << " : ";
  printer.printTypes(passed);
  printer << ')';
}

void writeSwitch(OpPrinter& printer, const Operation& op) {
  printer << ' ' << op.operand(0) << " : " << op.operand(0).type() << ", [";
  printer.printNewline();
  printer << "  default";
  const auto passed = passedByCase(op);
  printDestination(printer, *op.successors()[0], passed[0]);
  for (size_t successor = 1; successor < passed.size(); ++successor) {
    printer << ',';
    printer.printNewline();
    printer << "  " << caseValue(op, successor);
    printDestination(printer, *op.successors()[successor], passed[successor]);
  }
  if (op.attribute(kValues)) printer.printNewline();
  printer << ']';
  printer.printOptionalAttributes(op.attributes());
}

bool verifyCaseLists(OpVerifier& verifier, const Operation& op) {
  const int64_t cases = std::ssize(op.successors()) - 1;
  const auto values = op.attribute<DenseElementsAttr>(kValues);
  const int64_t valueCount = values ? values.type().elementCount().value_or(0) : 0;
  if (valueCount != cases) {
    return verifier.error("case-count"_code, op, kValues)
           << "has " << counted(cases, "destination") << " besides the default, but " << counted(valueCount, "value");
  }
  if (values && values.type().elementType() != op.operand(0).type()) {
    return verifier.error("type-mismatch"_code, op, kValues)
           << "has cases of type " << values.type().elementType() << ", but switches on " << op.operand(0).type();
  }
  if (!hasSoundSegments(op)) {
    const int64_t passed = std::ssize(operandGroup(op, 2));
    return verifier.error("case-count"_code, op, kSegments)
           << "must share " << counted(passed, "operand") << " among " << counted(cases, "case") << ", but '"
           << kSegments << "' is " << op.attribute(kSegments);
  }
  return true;
}

void verifySwitch(OpVerifier& verifier, const Operation& op) {
  if (!verifyCaseLists(verifier, op)) return;
  HashSet<int64_t> seen;
  for (size_t successor = 1; successor < op.successors().size(); ++successor) {
    const WideInt value = caseValue(op, successor);
    if (const auto key = value.toInt64(); key && !seen.insert(*key).second) {
      verifier.warning("duplicate-case"_code, op) << "has a second case for " << value << ", which is never taken";
    }
  }
}

void runSwitch(Activation& run) {
  const auto values = run.op().attribute<DenseElementsAttr>(kValues);
  const std::string_view flag = run.operand(0).tensor()->bytes();
  for (size_t successor = 1; successor < run.op().successors().size(); ++successor) {
    const size_t position = values.isSplat() ? 0 : successor - 1;
    if (values.bytes().substr(position * flag.size(), flag.size()) == flag) return run.branch(successor);
  }
  run.branch(0);
}

}  // namespace

OpDefinition defineSwitch() {
  return {
      .name = "cf.switch",
      .summary = "Jumps to the block whose case equals an integer, or else to the default.",
      .traits = Trait::Terminator | Trait::Pure,
      .operands = {{"flag", &constraints::kInteger},
                   {"defaultOperands", nullptr, Arity::Variadic},
                   {"caseOperands", nullptr, Arity::Variadic}},
      .attributes = {{kValues, &kIntegerElements, AttributeDefinition::Presence::Optional},
                     {kSegments, &constraints::kDenseI32ArrayAttr},
                     {OpDefinition::kOperandSegmentSizes, &constraints::kDenseI32ArrayAttr}},
      .successors = {{"defaultDestination"}, {"caseDestinations", Arity::Variadic}},
      .read = readSwitch,
      .write = writeSwitch,
      .verify = verifySwitch,
      .execute = runSwitch,
      .passedValues = passedByCase,
      .simplifications = kSwitchSimplifications,
  };
}

}  // namespace irpad::cf
