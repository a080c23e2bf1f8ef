#include "formats/mlir/custom_parts.h"

namespace irpad::parts {
namespace {

bool readResultTypes(OpParser& parser, SlotReader& slots) {
  const uint32_t begin = parser.position();
  std::vector<Type> types;
  if (!parser.parseResultTypes(types)) return false;
  slots.setTypes(0, types, parser.rangeFrom(begin));
  return true;
}

void writeResultTypes(OpPrinter& printer, const SlotValues& slots) { printer.printResultTypes(slots.types(0)); }

void writeParenthesizedTypes(OpPrinter& printer, const SlotValues& slots) {
  (printer << '(').printList(slots.types(0));
  printer << ')';
}

bool atAssignment(const Parser& parser) { return parser.at(TokenKind::PercentIdentifier); }

/// (`%name` `=` value),*
bool readAssignments(OpParser& parser, SlotReader& slots) {
  const auto readOne = [&] {
    const auto argument = parser.parseArgument(OpParser::ArgumentSyntax::Name);
    if (!argument || !parser.parseToken(TokenKind::Equal, "before the initial value")) return false;
    const auto use = parser.parseValueUse();
    if (!use) return false;
    slots.addOperand(0, *use);
    for (size_t slot = 1; slot < slots.size(); ++slot) slots.addAssignedArgument(slot, *argument, 0);
    return true;
  };
  return !atAssignment(parser) || parser.parseList(Delimiter::None, readOne);
}

void writeAssignments(OpPrinter& printer, const SlotValues& slots) {
  const std::span<OpOperand> operands = slots.operands(0);
  auto argument = slots.arguments(1).last(operands.size()).begin();
  printer.printList(operands, [&](const OpOperand& operand) { printer << *argument++ << " = " << operand; });
}

}  // namespace

constexpr CustomPart kResultTypes{"ResultTypes", readResultTypes, writeResultTypes};
constexpr CustomPart kParenthesizedTypes{"ParenthesizedTypes", readResultTypes, writeParenthesizedTypes};
constexpr CustomPart kAssignments{"Assignments", readAssignments, writeAssignments, atAssignment};

}  // namespace irpad::parts
