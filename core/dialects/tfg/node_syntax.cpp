#include "dialects/tfg/node_syntax.h"

#include <bit>

#include "dialects/tf_type/types.h"
#include "dialects/tfg/node.h"

namespace irpad::tfg {
namespace {

struct Clause {
  std::string_view keyword;
  std::string_view key;
};
constexpr Clause kClauses[] = {{"device", kRequestedDevice}, {"assigned_device", kAssignedDevice}, {"name", kNodeName}};

/// The length of the UTF-8 sequence that `text` starts with. 0 if it starts with ASCII, or with no whole sequence.
size_t sequenceLength(std::string_view text) {
  const size_t length = std::countl_one(static_cast<uint8_t>(text.front()));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  const auto continues = [](char c) { return std::countl_one(static_cast<uint8_t>(c)) == 1; };
  return std::all_of(text.begin() + 1, text.begin() + length, continues) ? length : 0;
}

/// TensorFlow escapes nothing in a clause. We escape only what would not read back.
void printClauseString(OpPrinter& printer, std::string_view text) {
  printer << '"';
  while (!text.empty()) {
    const auto ascii = std::find_if(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; }) - text.begin();
    const size_t sequence = sequenceLength(text);
    const std::string_view run = text.substr(0, sequence > 0 ? sequence : std::max<size_t>(ascii, 1));
    sequence > 0 ? appendTo(printer.out(), run) : appendEscaped(printer.out(), run);
    text.remove_prefix(run.size());
  }
  printer << '"';
}

/// (`(` values `)`)? (`[` values `]`)? node-attributes (`:` (function-type | types))?
bool readNode(OpParser& parser, ParsedOp& state) {
  OpParser::Scratch& scratch = parser.scratch();
  std::vector<ValueUse>& uses = scratch.uses;
  if (parser.at(TokenKind::LParen) && !parser.parseValueUses(uses, Delimiter::Paren)) return false;
  const size_t dataCount = uses.size();
  if (parser.at(TokenKind::LBracket) && !parser.parseValueUses(uses, Delimiter::Bracket)) return false;
  if (!parseNodeAttributes(parser, state)) return false;

  const bool hasTypes = parser.consume(TokenKind::Colon);
  const uint32_t begin = parser.position();
  if (hasTypes && parser.at(TokenKind::LParen)) {
    const FunctionType type = parser.parseFunctionType();
    if (!type) return false;
    state.resultTypes.assign(type.results().begin(), type.results().end());
    const std::span<const ValueUse> all = uses;
    if (!parser.addOperands(state, all.first(dataCount), type.inputs(), parser.rangeFrom(begin))) return false;
    addOperandsOrControls(parser, state, all.subspan(dataCount), {});
  } else {
    if (hasTypes && !parser.parseTypes(scratch.types)) return false;
    addOperandsOrControls(parser, state, uses, scratch.types);
  }
  state.resultTypes.push_back(tf_type::ControlType::get(parser.context()));
  return true;
}

void writeNode(OpPrinter& printer, const Operation& op) {
  const auto operands = dataOperands(op);
  const auto results = dataResults(op);
  printDataOperands(printer, operands);
  printControlOperands(printer, controlOperands(op));
  printNodeAttributes(printer, op);
  if (results.empty()) return printOperandTypes(printer, operands);
  printer << " : (";
  printer.printTypes(operands);
  printer << ") -> (";
  printer.printTypes(results);
  printer << ')';
}

bool fitsNodeSyntax(const Operation& op) {
  const bool endsInControl = dataResults(op).size() < op.results().size();
  const std::string_view kind = op.name().substr(kDialectName.size() + 1);
  return endsInControl && hasControlOperandsLast(op) && op.regions().empty() && op.successors().empty() &&
         isBareIdentifier(kind) && kind.find('.') == std::string_view::npos;
}

}  // namespace

void useNodeSyntax(OpDefinition& definition) {
  definition.read = readNode;
  definition.write = writeNode;
  definition.fitsCustomForm = fitsNodeSyntax;
  definition.nameResults = nameNodeResults;
}

void nameNodeResults(const Operation& op, SetValueName setName) {
  const auto results = op.results();
  if (results.empty()) return;
  if (results.size() > 1 && !isControl(results.front().type())) {
    setName(results.front(), op.name().substr(kDialectName.size() + 1));
  }
  if (isControl(results.back().type())) setName(results.back(), "ctl");
}

bool parseNodeAttributes(OpParser& parser, ParsedOp& state) {
  for (const Clause& clause : kClauses) {
    if (!parser.parseOptionalClause(state, clause.keyword, clause.key)) return false;
  }
  for (const Clause& clause : kClauses) {
    if (!parser.token().isKeyword(clause.keyword)) continue;
    return parser.error("syntax"_code, parser.token().range)
           << inQuotes(clause.keyword)
           << " is out of place; a node has 'device', 'assigned_device' and 'name' in that order, once each";
  }
  return parser.parseOptionalAttributes(state);
}

void printNodeAttributes(OpPrinter& printer, const Operation& op, std::string_view elided) {
  std::array<std::string_view, std::size(kClauses) + 1> spelled{elided};
  size_t count = elided.empty() ? 0 : 1;
  for (const Clause& clause : kClauses) {
    const auto value = op.attribute<StringAttr>(clause.key);
    if (!value) continue;
    printer << ' ' << clause.keyword << '(';
    printClauseString(printer, value.value());
    printer << ')';
    spelled[count++] = clause.key;
  }
  printer.printOptionalAttributes(op.allAttributes(), std::span(spelled).first(count));
}

void addOperandsOrControls(OpParser& parser, ParsedOp& state, std::span<const ValueUse> uses,
                           std::span<const Type> types) {
  for (size_t i = 0; i < uses.size(); ++i) {
    parser.addOperand(state, uses[i], i < types.size() ? types[i] : tf_type::ControlType::get(parser.context()));
  }
}

void printDataOperands(OpPrinter& printer, std::span<const OpOperand> operands) {
  if (operands.empty()) return;
  printer << '(';
  printer.printValues(operands);
  printer << ')';
}

void printControlOperands(OpPrinter& printer, std::span<const OpOperand> operands) {
  if (operands.empty()) return;
  printer << " [";
  printer.printValues(operands);
  printer << ']';
}

void printOperandTypes(OpPrinter& printer, std::span<const OpOperand> operands) {
  if (operands.empty()) return;
  printer << " : ";
  printer.printTypes(operands);
}

bool hasControlOperandsLast(const Operation& op) {
  const auto controls = controlOperands(op);
  return std::all_of(controls.begin(), controls.end(), [](const OpOperand& use) { return isControl(use.type()); });
}

}  // namespace irpad::tfg
