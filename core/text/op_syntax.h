#pragma once

// The interpreter of `OpDefinition::syntax`.

#include "text/op_parser.h"
#include "text/op_printer.h"

namespace irpad {

bool readWithSyntax(OpParser& parser, OperationState& state);
void writeWithSyntax(OpPrinter& printer, const Operation& op);

}  // namespace irpad
