#pragma once

// The IR as plain data, for a program that walks it and for an editor's list of symbols. An op is an index into
// `operations()`.

#include "document/value_address.h"

namespace irpad {

struct ValueRecord {
  std::string type;
  /// As a use spells it. Empty if it has no name.
  std::string name;
};

struct AttributeRecord {
  std::string key;
  std::string text;
};

struct BlockRecord {
  std::vector<ValueRecord> arguments;
  std::vector<uint32_t> operations;
};

struct RegionRecord {
  std::vector<BlockRecord> blocks;
};

struct OperationParts {
  std::string kind;
  /// Nothing for the module.
  std::optional<uint32_t> parent;
  /// Their definitions. Nothing for one that is undefined, or left out.
  std::vector<std::optional<ValueAddress>> operands;
  std::vector<ValueRecord> results;
  /// The properties too, sorted by key.
  std::vector<AttributeRecord> attributes;
  std::vector<RegionRecord> regions;
  /// Places among the blocks of the op's own region. Nothing for a block that is undefined.
  std::vector<std::optional<uint32_t>> successors;
  /// Nothing if the text only implies the op.
  std::optional<TextRange> range;
  /// Empty if the text gives none.
  std::string location;
};

/// Nothing if there is no such op.
std::optional<OperationParts> partsOfOperation(Document& document, uint32_t index);

struct UseRecord {
  uint32_t op = 0;
  uint32_t operand = 0;
};

/// In text order. A function's result stands for the values that it returns there. Nothing if there is no such value.
std::optional<std::vector<UseRecord>> usersOfValue(Document& document, const ValueAddress& address);
/// Nothing if there is no such value.
std::optional<std::string> typeOfValue(Document& document, const ValueAddress& address);

enum class LandmarkKind : uint8_t { Function, Table, Symbol, Node, Holder, Alias };

/// A symbol, an op that has a name or holds others, or an alias that is no location.
struct Landmark {
  LandmarkKind kind = LandmarkKind::Symbol;
  std::string name;
  std::string detail;
  TextRange range;
  /// Inside `range`.
  TextRange nameRange;
  /// The place in the list of the landmark around it, which is an earlier one.
  std::optional<uint32_t> parent;
};

std::vector<Landmark> listLandmarks(Document& document);

}  // namespace irpad
