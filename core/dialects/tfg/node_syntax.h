#pragma once

// The form that all nodes share. Every part after the op's name is optional:
//
//     %sum, %ctl = AddV2(%a, %b) [%dep] device("d") assigned_device("e") name("n") {T = f32} : (A, B) -> (R)
//     %ctl = Sink(%sum) : R

#include "formats/mlir/op_parser.h"
#include "formats/mlir/op_printer.h"
#include "ops/op_definition.h"

namespace irpad::tfg {

/// Gives `definition` that form, and names its results after the op.
void useNodeSyntax(OpDefinition& definition);
/// `%MatMul, %ctl`
void nameNodeResults(const Operation& op, SetValueName setName);

/// The three clauses and the dictionary.
bool parseNodeAttributes(OpParser& parser, ParsedOp& state);
void printNodeAttributes(OpPrinter& printer, const Operation& op, std::string_view elided = {});

/// Appends operands. Those beyond the types that are written are control operands.
void addOperandsOrControls(OpParser& parser, ParsedOp& state, std::span<const ValueUse> uses,
                           std::span<const Type> types);

/// `(%a, %b)`, unless there are none.
void printDataOperands(OpPrinter& printer, std::span<const OpOperand> operands);
/// A space and `[%a, %b]`, unless there are none.
void printControlOperands(OpPrinter& printer, std::span<const OpOperand> operands);
/// ` : A, B`, unless there are no operands.
void printOperandTypes(OpPrinter& printer, std::span<const OpOperand> operands);
/// True if no data operand follows a control operand.
bool hasControlOperandsLast(const Operation& op);

}  // namespace irpad::tfg
