#pragma once

// The two tables of the Attributes view. They are filtered and sorted here, and only the rows on screen leave.

#include "views/attributes/attribute_details.h"

namespace irpad {

struct TableRequest {
  /// Words that a row must all contain, in any case.
  std::string filter;
  /// The name of a column. Any other name means text order.
  std::string sortBy;
  bool descending = false;
  uint32_t first = 0;
  uint32_t count = 0;
};

struct UniquedRow {
  HandleRecord handle;
  uint32_t uses = 0;
  /// Of its one storage.
  uint32_t bytes = 0;
  /// What a copy for every use would take beyond that.
  double saved = 0;
  /// The first few ways in which it is written, if there are several.
  std::vector<std::string> spellings;
};

/// The totals are of the rows that pass the filter.
struct UniquingTable {
  uint32_t rowCount = 0;
  uint32_t first = 0;
  std::vector<UniquedRow> rows;
  double uses = 0;
  double saved = 0;
};

/// Every distinct attribute and type of `scratch`, if there is one, else of the document. Its columns are "text",
/// "kind", "uses", "bytes" and "saved".
UniquingTable uniquingTable(Document& document, const std::optional<std::string>& scratch, const TableRequest& request);

/// Where the document writes the attribute or type with that id, up to some thousands of places.
std::vector<TextRange> attributeUses(Document& document, uint32_t id);

struct OpColumn {
  std::string key;
  /// How many of the rows have it.
  uint32_t ops = 0;
};

struct OpCell {
  /// Empty if the op lacks the attribute.
  std::string text;
  /// The op's name, if the attribute is not written.
  TextRange range;
};

struct OpRow {
  std::string kind;
  uint32_t line = 0;
  TextRange range;
  std::vector<OpCell> cells;
};

struct OpTable {
  uint32_t rowCount = 0;
  uint32_t first = 0;
  std::vector<OpRow> rows;
  /// Those that the filter names, then the commonest.
  std::vector<OpColumn> columns;
  uint32_t omittedColumns = 0;
  /// The row of the op at the cursor, among all the rows.
  std::optional<uint32_t> selectedRow;
};

/// Ops against their attributes. A word of the filter is sought in the op's kind and in each `key=value`. Its columns
/// are "kind", "line", and "=" followed by a key.
OpTable opTable(Document& document, const TableRequest& request, std::optional<uint32_t> cursor = {});

}  // namespace irpad
