#pragma once

// The facts about TensorFlow's ops, which scripts/generate_tf_op_table.py writes into op_table.inc. A line is taken
// apart when its op is first asked for.
//
//     line      ::= type-set `|` data-type,* `|` extras  |  name `|` flags `|` value;* `|` value;* `|` attribute;*
//     type-set  ::= `$` number
//     value     ::= name `:` (type-set | type-attribute) (`*` count-attribute?)?
//     attribute ::= name `:` kind `*`? (type-set | `{` string,+ `}`)? (`>` minimum)? ((`=` | `!`) default?)?
//
// A name such as `MatMul` has what TensorFlow's registry says, and `tf.MatMul` what its MLIR dialect verifies. A `*`
// makes a list. An attribute with `=` may be left out, and one with `!` is then filled in.
//
// Flags: P for pure, N if its results are named, E for one element type throughout, O and R for segment sizes.
// Extras: R for references to the data types, D for all of tf_type's types, A for any element, S for rank 0 only.

#include "ops/op_definition.h"

namespace irpad::tf {

bool isInTable(std::string_view name);
/// `name` has no dialect's prefix.
inline bool isInRegistry(std::string_view name) { return !name.starts_with("tf.") && isInTable(name); }
/// DTensor defines these anew, so the registry does not speak for them.
inline bool isDTensorOp(std::string_view fullName) { return fullName.starts_with("tf.DTensor"); }
/// What the table says of an op, for a dialect to copy and add to. Null if the table has no such name.
const OpDefinition* findInTable(std::string_view name);
/// True for an attribute of the table that holds types, shapes or functions, which TensorFlow can work out.
bool isFoundOnExport(const AttributeDefinition& attribute);
/// The registry's name for the data type of a result that has a fixed one, such as `int32`. Empty for any other.
std::string_view fixedDataTypeOf(const ValueDefinition& result);
void forEachNameInTable(FunctionRef<void(std::string_view name)> visit);

/// The `nameResults` hook that names each result, or list of them, as the op's definition does.
void nameResultGroups(const Operation& op, SetValueName setName);

}  // namespace irpad::tf
