#pragma once

// `memref.prefetch`, and the hints that it shares with `affine.prefetch`.

#include "formats/mlir/op_parser.h"
#include "formats/mlir/op_printer.h"
#include "ops/op_definition.h"

namespace irpad::memref {

OpDefinition definePrefetch();

std::span<const AttributeDefinition> prefetchHints();
/// `,` (`read` | `write`) `,` `locality` `<` integer `>` `,` (`data` | `instr`)
bool parsePrefetchHints(OpParser& parser, ParsedOp& state);
void printPrefetchHints(OpPrinter& printer, const Operation& op);

}  // namespace irpad::memref
