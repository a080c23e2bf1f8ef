#pragma once

// All that the inspector shows of one op. Every list and string in it is bounded, whatever the op holds.

#include "ide/op_facts.h"
#include "ops/interfaces/placement.h"
#include "views/inspector/value_marks.h"

namespace irpad {

struct OpLink {
  /// Selecting this offset selects the op.
  uint32_t offset = 0;
  uint32_t line = 0;
  std::string kind;
  /// Its node or symbol name. May be empty.
  std::string name;
};

struct FieldView {
  NodeField field = NodeField::Name;
  std::string value;
  /// For a device: its place in the page's palette.
  std::optional<uint32_t> color;
  /// Where the device comes from if the op names none itself, and what it is.
  std::optional<OpLink> inheritedFrom;
  std::string inheritedValue;
  /// What other ops of the document have there.
  std::vector<std::string> suggestions;
};

struct AttributeView {
  std::string key;
  std::string kind;
  /// Empty if the attribute has none.
  std::string type;
  /// As it is written, if that is short and on one line; else as it prints, cut if it is long.
  std::string value;
  /// What the value stands for, if it is written as an alias.
  std::string expansion;
  /// The bytes of its text, if `value` is cut. Else 0.
  uint32_t fullSize = 0;
  /// Empty if it is not written.
  TextRange range;
  bool isEditable = false;
  bool isRemovable = false;
  /// True if the op has it only because its definition fills it in.
  bool isDefault = false;
  /// What the op's definition allows: in words, and one by one if they are few.
  std::string constraint;
  std::vector<std::string> suggestions;
};

/// An attribute that the op's definition lists and the op lacks.
struct AbsentAttribute {
  std::string key;
  std::vector<std::string> suggestions;
};

struct ValueView;

struct MarkView {
  /// Its count and its bytes are those of this value alone.
  MarkSummary kind;
  std::string reason;
  /// The values that this one is made of, each with its role and its definition.
  std::vector<ValueView> parts;
  /// For `markedConstantGrid`. Nothing unless the value can be drawn.
  std::optional<uint32_t> constant;
};

struct ValueView {
  /// As a use spells it. Empty if it has no name.
  std::string name;
  /// What the author of the program calls it, and the path that this is short for. May be empty.
  std::string userName;
  std::string userPath;
  /// What the op's definition calls it. May be empty.
  std::string role;
  std::string type;
  bool isControl = false;
  bool isArgument = false;
  /// For an operand: the op that defines it, or that it is an argument of. Nothing if it is undefined.
  std::optional<OpLink> definition;
  /// For a result or argument: the first of the ops that use it, in text order, and how many there are.
  std::vector<OpLink> users;
  uint32_t userCount = 0;
  /// For an argument, and for a result whose type names one.
  std::string device;
  std::vector<AttributeView> attributes;
  std::vector<MarkView> marks;
};

struct ValueViews {
  /// The first of `count`.
  std::vector<ValueView> values;
  uint32_t count = 0;
};

struct SymbolView {
  /// The attribute that holds the reference.
  std::string key;
  std::string symbol;
  /// Nothing if no op defines it.
  std::optional<OpLink> target;
};

struct Inspection {
  /// Its place in `operations()`.
  uint32_t index = 0;
  OpLink op;
  std::string summary;
  /// The ops around it, outermost first, without the file's module.
  std::vector<OpLink> ancestors;
  Verification verification;
  /// Indices into `diagnostics()`.
  std::vector<uint32_t> problems;
  uint32_t errorsInside = 0;
  /// Those that the op can have.
  std::vector<FieldView> fields;
  std::vector<AttributeView> attributes;
  uint32_t attributeCount = 0;
  std::vector<AbsentAttribute> absentAttributes;
  /// The properties of an unknown op, if they are no dictionary.
  std::string otherProperties;
  ValueViews operands;
  ValueViews results;
  /// Those of its regions' entry blocks.
  ValueViews arguments;
  /// The argument, of any of its blocks, whose name the offset is on.
  std::optional<ValueView> selectedArgument;
  std::vector<SymbolView> symbols;
  /// If it defines a symbol: the first of the ops that refer to it, and how many there are.
  std::vector<OpLink> referrers;
  uint32_t referrerCount = 0;
  /// Empty if the text gives none.
  std::string location;
};

/// The op at `offset`, or the one that it wraps, with at most `limit` items in each list. Nothing outside all ops.
std::optional<Inspection> inspect(Document& document, uint32_t offset, uint32_t limit);

}  // namespace irpad
