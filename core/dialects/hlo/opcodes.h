#pragma once

#include "ops/op_definition.h"

namespace irpad::hlo {

inline constexpr std::string_view kPrefix = "hlo.";
inline constexpr std::string_view kModuleOp = "hlo.module";
inline constexpr std::string_view kComputationOp = "hlo.computation";

/// What the elements of an operand or a result may be. It is a letter in the table of opcodes.
enum class Elements : char {
  /// Not only an array, but any shape.
  Anything = '*',
  Array = 'A',
  Predicate = 'P',
  Index = 'I',
  Token = 'K',
  // All that have one of these have the same elements.
  Shared = 'T',
  SharedInexact = 'F',
  SharedBits = 'B',
};

/// The definition of one opcode.
struct Instruction : OpDefinition {
  /// One for each of `operands`.
  std::vector<Elements> operandElements;
  Elements resultElements = Elements::Anything;
  /// Holds `name`.
  std::string ownName;

  std::string_view opcode() const { return name.substr(kPrefix.size()); }
};

/// Null if HLO has no such opcode. `all-to-all-start` and its like are short forms of `async-start`, and have one too.
const Instruction* findInstruction(std::string_view opcode);
/// True if some instruction has an attribute of that name.
bool isKeyOfSomeInstruction(std::string_view key);

const OpDefinition& moduleDefinition();
const OpDefinition& computationDefinition();

inline std::string_view opcodeOf(const Operation& op) { return op.name().substr(kPrefix.size()); }

}  // namespace irpad::hlo
