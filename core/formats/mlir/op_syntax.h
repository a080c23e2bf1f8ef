#pragma once

// The interpreter of `OpDefinition::syntax`: one string that says how an op is both read and written.
//
//     $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
//
// `word`, `,`, `->`       A keyword or a punctuation token.
// ``, ` `, `\n`           When writing: no space here, one space, a new line.
//
// These are slots: each stands for some of the op's parts.
//
// $name                   An operand, attribute, region or successor of the definition, looked for in that order. A
//                         variadic one is a list with commas. An attribute has its constraint's short form, if any:
//                         see formats/mlir/short_forms.h. Successors must come in the definition's order.
// type($name)             The types of an operand or result. `$first..$last` covers several groups, and `operands` or
//                         `results` all of that sort.
// arguments($region)      `%a: i32, %b: f32`, the entry block's arguments. The region must come later.
// explicit($region)       A region whose terminator is neither implied nor left out.
//
// functional-type($a, $b) `(types of a) -> types of b`, each as in `type`.
// custom<Name>(slot, …)   What one of the definition's `customParts` reads and writes: see formats/mlir/syntax_slots.h,
// and
//                         formats/mlir/custom_parts.h for shared ones. It may also look at slots that are spelled
//                         before it.
// attr-dict               The attributes that are not spelled elsewhere, apart from segment sizes and those that print
//                         as their `defaultValue`. `attr-dict-with-keyword` puts `attributes` before them.
// prop-dict               Takes the properties among those, and has them in `<{…}>`.
// ( … )?                  An optional group. It is read if its first element is next. It is written if its anchor, the
//                         element that is followed by `^`, has a slot that is not empty, absent or the default. A unit
//                         attribute as anchor has no spelling: the group sets it.
// ( … ):( … )?            The same, with what stands there otherwise.
// any-order( … | … )      Optional groups that start with a keyword, and are read in any order, each at most once.
//                         `any-order-with-commas` has commas between them.
//
// Where two neighbours could both take a comma, the token after it decides, so this needs no custom part:
//
//     $inputs `,` `dim` `=` $dimension (`,` `low` `=` $low^)? (`,` `high` `=` $high^)?
//
// A type that is not written is inferred from `Constraint::build`, or along `ValueDefinition::typeFrom`: forwards,
// and also backwards where there is no `transform`. Segment sizes are counted. The regions of a `SingleBlock` op always
// have their block, and its `terminator` may be left out when it is bare.
//
// Spaces are written as MLIR writes them: between elements, but not inside brackets, before a comma, or between a word
// or a value and an opening bracket.

#include "formats/mlir/syntax_slots.h"

namespace irpad {

bool readWithSyntax(OpParser& parser, ParsedOp& state);
void writeWithSyntax(OpPrinter& printer, const Operation& op);

}  // namespace irpad
