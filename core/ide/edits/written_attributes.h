#pragma once

// How an op's attributes are written.

#include <optional>

#include "ir/operation.h"
#include "ops/op_definition.h"

namespace irpad {

/// Where an op's text has an attribute. At most one of `dictionary` and `clause` is set; neither if it is not written.
struct WrittenAttribute {
  /// With absolute ranges.
  AttributeSource source;
  std::optional<DictionarySource> dictionary = {};
  size_t entryIndex = 0;
  const ClauseSource* clause = nullptr;

  explicit operator bool() const { return dictionary || clause; }
  /// A unit attribute that is written as its key alone.
  bool isLoneKey() const { return dictionary && source.entry.begin == source.value.begin; }
  /// True if any attribute could stand in its place, as it would be written in a dictionary.
  bool isPlain() const { return dictionary || (clause && clause->isPlainAttribute); }
};

WrittenAttribute findWritten(const Operation& op, std::string_view key);
/// Null if the op is unknown, or its definition does not list the attribute.
const AttributeDefinition* findDefinition(const Operation& op, std::string_view key);
/// What its constraint accepts, as written in a dictionary, if that is little. `definition` may be null.
std::vector<std::string> spellingsOf(const AttributeDefinition* definition);
/// As an op's syntax writes it outside the dictionary. Empty if the constraint has no such form, or refuses `value`.
std::string shortForm(const Constraint* constraint, Attribute value);
/// `text` as a string literal.
std::string stringLiteral(std::string_view text);
/// `key` as a dictionary has it: bare if it can be.
std::string spellKey(std::string_view key);
/// `@name`, in quotes if need be.
std::string spellSymbol(std::string_view name);

}  // namespace irpad
