#pragma once

// The interpreter of `OpDefinition::syntax`: one string that says how an op is both read and written.
//
//     $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
//
// `word`, `,`, `->`       A keyword or a punctuation token.
// ``, ` `, `\n`           When writing: no space here, one space, a new line.
// $name                   An operand, attribute, region or successor of the definition, looked for in that order. A
//                         variadic one is a list with commas. An attribute has its constraint's short form, if any.
//                         Regions and successors must come in the definition's order.
// attr-dict               The attributes that are not spelled elsewhere, apart from segment sizes and those that print
//                         as their `defaultValue`. `attr-dict-with-keyword` puts `attributes` before them.
// type($name)             The types of an operand or result.
// functional-type($a, $b) `(types of a) -> types of b`. In both, `operands` or `results` may stand for the op's only
//                         group of that sort, or for none.
// ( … )?                  An optional group. It is read if its first element is next. It is written if its anchor, the
//                         element that is followed by `^`, is not empty, absent or the default. A unit attribute as
//                         anchor has no spelling: the group sets it.
//
// A type that is not written is inferred from `Constraint::build`, or along `ValueDefinition::typeFrom`: forwards,
// and also backwards where there is no `transform`. Segment sizes are counted. The regions of a `SingleBlock` op always
// have their block, and its `terminator` may be left out when it is bare.
//
// Spaces are written as MLIR writes them: between elements, but not inside brackets, before a comma, or between a word
// or a value and an opening bracket.

#include "text/op_parser.h"
#include "text/op_printer.h"

namespace irpad {

bool readWithSyntax(OpParser& parser, OperationState& state);
void writeWithSyntax(OpPrinter& printer, const Operation& op);

}  // namespace irpad
