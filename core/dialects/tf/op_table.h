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
// Extras: R for references to the data types, D for all of tf_type's types, A for any element, S for rank 0 only.

#include <string>
#include <vector>

#include "dialects/tf/attribute_checks.h"
#include "dialects/tf/constraints.h"

namespace irpad::tf {

struct TableValue {
  std::string_view name;
  /// Null if it may be anything.
  const TensorConstraint* constraint = nullptr;
  /// The attribute that gives its data type, if any: `T`.
  std::string_view typeAttribute;
  /// The attribute that gives the length of a list: a number, or the type attribute if that is a list too.
  std::string_view countAttribute;
  bool isList = false;
};

struct TableAttribute {
  AttributeDefinition definition;
  const ValueConstraint* constraint = nullptr;
};

enum class TableFlag : char {
  Pure = 'P',
  NamesResults = 'N',
  SameElementType = 'E',
  OperandSegments = 'O',
  ResultSegments = 'R',
};

struct TableOp {
  std::string_view flags;
  std::vector<TableValue> operands;
  std::vector<TableValue> results;
  std::vector<TableAttribute> attributes;

  bool has(TableFlag flag) const { return flags.find(static_cast<char>(flag)) != std::string_view::npos; }
  /// True if the attribute says only what the operands and results show.
  bool isDerived(std::string_view key) const;
};

bool isInTable(std::string_view name);
/// `name` has no dialect's prefix.
inline bool isInRegistry(std::string_view name) { return !name.starts_with("tf.") && isInTable(name); }
/// DTensor defines these anew, so the registry does not speak for them.
inline bool isDTensorOp(std::string_view fullName) { return fullName.starts_with("tf.DTensor"); }
/// Nothing if the table has no such name.
std::optional<TableOp> findInTable(std::string_view name);
void forEachNameInTable(FunctionRef<void(std::string_view name)> visit);

/// The `nameResults` hook that names each result, or list of them, as the op's definition does.
void nameResultGroups(const Operation& op, SetValueName setName);

/// The definition of an op of the table. Its hooks cast back to this, to reach what a plain definition cannot say.
struct TableDefinition : OpDefinition {
  /// Takes the names, constraints and traits from `facts`.
  TableDefinition(std::string_view fullName, TableOp facts);
  TableDefinition(const TableDefinition&) = delete;
  TableDefinition& operator=(const TableDefinition&) = delete;

  static const TableDefinition& of(const Operation& op);

  std::string ownedName;
  TableOp table;
  AttributeCheck checkAttributes;
  /// What else is particular to this op. May be null.
  void (*verifyFurther)(OpVerifier& verifier, const Operation& op) = nullptr;
};

}  // namespace irpad::tf
