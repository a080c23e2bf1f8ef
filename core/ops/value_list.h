#pragma once

// Values flow from one list into another wherever control moves: operands into a block's arguments, a callee's
// parameters or a parent's results. The rule is the same each time, and so is the way to report it.

#include "ops/verifier.h"

namespace irpad {

/// A borrowed list of operands, results, arguments or types, and how a message speaks of it.
struct ValueList {
  struct Item {
    Type type;
    SourceRange range;
  };

  /// `owner` is empty for the parts of the op that is reported on. `place` stands in for items that have no range.
  template <typename T>
  ValueList(std::span<T> list, std::string_view itemNoun, std::string_view listOwner = {}, SourceRange listPlace = {})
      : size(list.size()),
        noun(itemNoun),
        owner(listOwner),
        place(listPlace),
        items_(list.data()),
        itemAt_([](const void* items, size_t index) { return itemOf(static_cast<const T*>(items)[index]); }) {}

  Item operator[](size_t index) const { return itemAt_(items_, index); }

  size_t size;
  /// "operand"
  std::string_view noun;
  /// "the callee"
  std::string_view owner;
  SourceRange place;

 private:
  static Item itemOf(Type type) { return {type, {}}; }
  static Item itemOf(const OpOperand& operand) { return {operand.type(), rangeOf(operand)}; }
  static Item itemOf(const Value& value) { return {value.type(), rangeOf(value)}; }
  static Item itemOf(const Value* value) { return itemOf(*value); }

  const void* items_;
  Item (*itemAt_)(const void* items, size_t index);
};

/// For lists that need not have the very same types, or where a difference is only a warning.
struct ListRule {
  /// Asked about types that differ.
  bool (*mayDiffer)(Type found, Type expected) = nullptr;
  Severity severity = Severity::Error;

  static bool anyTypes(Type /*found*/, Type /*expected*/) { return true; }
};

/// Reports on `op` if the lists differ in length, or else for each pair of types that differ and are not poisoned.
/// True if it found nothing.
bool verifySameTypes(OpVerifier& verifier, Code code, const Operation& op, const ValueList& found,
                     const ValueList& expected, ListRule rule = {});

}  // namespace irpad
