#pragma once

// The custom forms of IRDL that a syntax string cannot express.

#include "formats/mlir/op_parser.h"
#include "formats/mlir/op_printer.h"

namespace irpad::irdl {

Attribute readVariadicityArray(Parser& parser, Type type);

/// For a dialect and the definitions in it.
bool readDefinition(OpParser& parser, ParsedOp& state);
void writeDefinition(OpPrinter& printer, const Operation& op);

/// For every list but that of attributes.
bool readList(OpParser& parser, ParsedOp& state);
void writeList(OpPrinter& printer, const Operation& op);

bool readAttributeList(OpParser& parser, ParsedOp& state);
void writeAttributeList(OpPrinter& printer, const Operation& op);

}  // namespace irpad::irdl
