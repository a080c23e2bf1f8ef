#pragma once

// The facts about each `pd_op`, which scripts/generate-paddle-op-table.mjs writes into op_table.inc.
//
//     line      ::= `~`? name (`|` flags `|` value;* `|` value;* `|` attribute;* `|` shapes)?
//     value     ::= name `*`? `?`?
//     attribute ::= name `:` kind (`=` default)?
//
// A `~` marks the form that the op has in other versions of Paddle. A name with no fields is that of an in-place op
// which is just like its twin. A value with `*` may be a vec, and one with `?` may be null. Every attribute must be
// written, whether or not it has a default. `shapes` is Paddle's name for a rule that several ops share.
//
// Flags: G for a gradient, S for an op on sparse tensors.

#include "ops/op_definition.h"
#include "ops/verifier.h"

namespace irpad::pir {

inline constexpr std::string_view kOpPrefix = "pd_op.";

/// Null if the table has no such op.
const OpDefinition* findInTable(std::string_view fullName);
/// The same op as another version of Paddle has it. Null if no such form is known.
const OpDefinition* findOtherForm(std::string_view fullName);
void forEachNameInTable(FunctionRef<void(std::string_view fullName)> visit);

/// True if the op has all that its definition from the table asks for, and all of the right kind.
bool fitsTable(const Operation& op);
/// Warns of each `pd_op` that the table lacks, if a slip of one letter would explain that.
void checkOpNames(OpVerifier& verifier, const Operation& root);

}  // namespace irpad::pir
