#pragma once

// The custom form of ops with `Trait::Function`, whole and in parts:
//
//     private @name(%a: i32 {my.note}, %b: f32) -> (i32 {my.note}) attributes {…} { … }

#include "formats/mlir/op_parser.h"
#include "formats/mlir/op_printer.h"

namespace irpad {

/// The `read` and `write` hooks of a plain function.
bool readFunction(OpParser& parser, ParsedOp& state);
void writeFunction(OpPrinter& printer, const Operation& function);

/// (`public` | `private` | `nested`)? symbol-name
bool parseVisibilityAndName(OpParser& parser, ParsedOp& state);
/// Starts with a space.
void printVisibilityAndName(OpPrinter& printer, const Operation& symbol);

/// (`->` (type | `(` (type dictionary?),* `)`))?. Appends to both lists; a dictionary that is not written is null.
bool parseFunctionResults(OpParser& parser, std::vector<Type>& types, std::vector<DictionaryAttr>& attributes);
/// Starts with a space, unless there are no results.
void printFunctionResults(OpPrinter& printer, const Operation& function);

/// Gives the op `arg_attrs` or `res_attrs`, unless every dictionary is null or empty.
bool addAttributeList(OpParser& parser, ParsedOp& state, std::string_view key,
                      std::span<const DictionaryAttr> dictionaries, SourceRange range);

}  // namespace irpad
