#pragma once

// HLO's opcodes and attributes are the lines of table.inc, which is kept by hand.
//
//     line      ::= opcode+ `|` signature `|` (key `?`?)* `|` rule? `|` check? `|` summary
//                 | `=` key+ `|` form (`|` word+)?
//     signature ::= (name `:` elements `...`?)* elements
//
// Opcodes share a line if they differ in nothing else. `elements` is a letter of `Elements`, a rule is one of rules.h
// and a check one of checks.h. The lines of `(module)` and `(computation)` are for those, and `(instruction)` has the
// attributes that any instruction may have.

#include <optional>
#include <string_view>

#include "support/function_ref.h"

namespace irpad::hlo {

struct Row {
  std::string_view signature;
  std::string_view attributes;
  std::string_view rule;
  std::string_view check;
  std::string_view summary;
};

std::optional<Row> findRow(std::string_view opcode);
void forEachOpcode(FunctionRef<void(std::string_view opcode)> visit);

/// How the value of an attribute is written.
enum class Form : uint8_t {
  /// Kept as it is, and not looked into.
  Free,
  Integer,
  Flag,
  Integers,
  String,
  Word,
  Words,
  Fields,
  Slices,
  Padding,
  Window,
  Labels,
  Groups,
  Rows,
  Sharding,
  Signature,
  // These name other things, so it is for the reader to take them apart.
  Computation,
  Computations,
  Instructions,
};

/// A key means the same on every instruction that has it, and on the module.
struct Key {
  Form form = Form::Free;
  /// What a `Word` may be, with spaces between.
  std::string_view words = {};
};

Key findKey(std::string_view name);

}  // namespace irpad::hlo
