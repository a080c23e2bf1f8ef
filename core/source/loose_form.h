#pragma once

// What loose reading keeps of the text, so that it can be printed again.

#include <span>

#include "source/source_text.h"

namespace irpad {

class Operation;
class Value;

/// An op's own text, with holes for the parts that a pass or the printer may change. Its operands are holes too, but
/// each knows its own range.
struct LooseForm {
  struct Hole {
    enum class Kind : uint8_t { Successor, Region, ArgumentLocation };

    SourceRange range;
    Kind kind = Kind::Successor;
    /// Among the op's successors or regions.
    uint32_t index = 0;
    /// Among the arguments of that region.
    uint32_t argument = 0;
  };

  /// Of the text from the op's name up to its location.
  uint32_t size = 0;
  /// Of the op's first line. Its other lines keep their distance from that.
  uint32_t indentation = 0;
  /// In text order.
  std::span<const Hole> holes;
  bool guessesResultTypes = false;
  /// Of the arguments that it names outside its regions.
  bool guessesArgumentTypes = false;
  /// True if it has the looks of a loop: `%i = …` before a region.
  bool bindsCounter = false;
};

/// True if `value` comes from a loose op that does not say its type for certain.
bool hasGuessedType(const Value& value);
/// True if an operand has such a type. The op's own text has then decided it, so that no check of it could fail.
bool usesGuessedType(const Operation& op);

}  // namespace irpad
