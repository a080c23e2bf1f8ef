#include "views/attributes/attribute_tables.h"

#include <cmath>

#include "builtin/numbers.h"
#include "support/sort.h"
#include "views/attributes/attribute_uses.h"
#include "views/attributes/filters.h"

namespace irpad {
namespace {

constexpr size_t kSpellingBytes = 60;
constexpr size_t kMaxSpellings = 4;
constexpr size_t kMaxColumns = 30;
constexpr size_t kMaxHighlights = 5000;

/// A row that has passed the filter, with what it is sorted by.
struct SortedRow {
  uint32_t index = 0;
  double number = 0;
  std::string_view text;
  /// Such rows come last in either direction.
  bool lacksKey = false;
};

/// Sorts `rows`, which keep their text order among equals, and gives the part that is asked for.
std::span<const SortedRow> sortAndCut(std::vector<SortedRow>& rows, const TableRequest& request) {
  stableSort(rows.begin(), rows.end(), [&](const SortedRow& a, const SortedRow& b) {
    if (a.lacksKey != b.lacksKey) return b.lacksKey;
    if (a.number != b.number) return (a.number < b.number) != request.descending;
    return a.text != b.text ? (a.text < b.text) != request.descending : a.index < b.index;
  });
  const auto rest = std::span(rows).subspan(std::min<size_t>(request.first, rows.size()));
  return rest.first(std::min<size_t>(request.count, rest.size()));
}

double savedBytes(const AttributeUses::Entry& entry) {
  return entry.ranges.empty() ? 0 : static_cast<double>(entry.ranges.size() - 1) * entry.handle.storage()->bytes();
}

std::vector<std::string> spellingsOf(const AttributeUses::Entry& entry, std::string_view source) {
  std::vector<std::string_view> seen;
  for (const SourceRange range : entry.ranges) {
    if (std::find(seen.begin(), seen.end(), range.of(source)) == seen.end()) seen.push_back(range.of(source));
    if (seen.size() == kMaxSpellings) break;
  }
  std::vector<std::string> spellings;
  if (seen.size() == 1) return spellings;
  for (const std::string_view spelling : seen) spellings.push_back(abbreviated(spelling, kSpellingBytes));
  return spellings;
}

UniquingTable uniquingTableOf(const AttributeUses& uses, HandleTexts& texts, const TableRequest& request) {
  const std::vector<std::string_view> words = filterWords(request.filter);
  UniquingTable table{.first = request.first};
  std::vector<SortedRow> rows;
  for (uint32_t index = 0; index < uses.entries().size(); ++index) {
    const AttributeUses::Entry& entry = uses.entries()[index];
    const std::string_view kind = entry.handle.descriptor().name;
    const auto has = [&](std::string_view word) {
      return containsInAnyCase(kind, word) || containsInAnyCase(texts.of(entry.handle), word);
    };
    if (entry.handle.isPoisoned() || !std::all_of(words.begin(), words.end(), has)) continue;
    SortedRow& row = rows.emplace_back(SortedRow{.index = index});
    if (request.sortBy == "text") row.text = texts.of(entry.handle);
    if (request.sortBy == "kind") row.text = kind;
    if (request.sortBy == "uses") row.number = static_cast<double>(entry.ranges.size());
    if (request.sortBy == "bytes") row.number = entry.handle.storage()->bytes();
    if (request.sortBy == "saved") row.number = savedBytes(entry);
    table.uses += static_cast<double>(entry.ranges.size());
    table.saved += savedBytes(entry);
  }
  table.rowCount = rows.size();
  for (const SortedRow& row : sortAndCut(rows, request)) {
    const AttributeUses::Entry& entry = uses.entries()[row.index];
    table.rows.push_back({toRecord(entry.handle), static_cast<uint32_t>(entry.ranges.size()),
                          entry.handle.storage()->bytes(), savedBytes(entry),
                          spellingsOf(entry, uses.source().text())});
  }
  return table;
}

bool matches(const Operation& op, std::string_view word, HandleTexts& texts) {
  const auto entries = op.allAttributes().entries();
  return containsInAnyCase(op.name(), word) || std::any_of(entries.begin(), entries.end(), [&](const auto& entry) {
           return matchesWord(entry, word, texts);
         });
}

SortedRow sortedRow(const Operation& op, uint32_t index, std::string_view sortBy, HandleTexts& texts) {
  if (sortBy == "kind") return {.index = index, .text = op.name()};
  if (!sortBy.starts_with('=')) return {.index = index, .number = static_cast<double>(index)};
  const Attribute value = op.attribute(sortBy.substr(1));
  if (!value) return {.index = index, .lacksKey = true};
  SortedRow row{.index = index, .text = texts.of(value)};
  if (const auto integer = value.dyn_cast<IntegerAttr>()) row.number = integer.value().toDouble();
  if (const auto number = value.dyn_cast<FloatAttr>()) row.number = number.value().toDouble();
  if (std::isnan(row.number)) row.number = HUGE_VAL;
  return row;
}

void chooseColumns(OpTable& table, const HashMap<std::string_view, uint32_t>& keyCounts,
                   std::span<const std::string_view> words) {
  std::vector<SortedRow> keys;
  for (const auto& [key, count] : keyCounts) {
    const auto names = [name = key](std::string_view word) {
      return containsInAnyCase(name, word.substr(0, word.find('=')));
    };
    keys.push_back({.index = count,
                    .number = -static_cast<double>(count),
                    .text = key,
                    .lacksKey = std::none_of(words.begin(), words.end(), names)});
  }
  for (const SortedRow& key : sortAndCut(keys, {.count = kMaxColumns})) {
    table.columns.push_back({std::string(key.text), key.index});
  }
  table.omittedColumns = keys.size() - table.columns.size();
}

OpRow opRow(Document& document, const Operation& op, std::span<const OpColumn> columns, HandleTexts& texts) {
  OpRow row{.kind = std::string(op.name()),
            .line = document.source().line(nameRangeOf(op).begin),
            .range = document.toText(nameRangeOf(op))};
  for (const OpColumn& column : columns) {
    const Attribute value = op.attribute(column.key);
    const SourceRange written = sourceOf(op).find(column.key).value;
    row.cells.push_back(
        {value ? std::string(texts.of(value)) : "", written.empty() ? row.range : document.toText(written)});
  }
  return row;
}

}  // namespace

UniquingTable uniquingTable(Document& document, const std::optional<std::string>& scratch,
                            const TableRequest& request) {
  if (!scratch) return uniquingTableOf(document.cached<AttributeUses>(), document.cached<HandleTexts>(), request);
  const Fragment fragment(*scratch, Fragment::Expect::Attribute, dialectsOfScratch(document, *scratch));
  HandleTexts texts;
  return uniquingTableOf(fragment.uses(), texts, request);
}

std::vector<TextRange> attributeUses(Document& document, uint32_t id) {
  std::vector<TextRange> places;
  const AttributeUses::Entry* entry = document.cached<AttributeUses>().find(id);
  for (size_t i = 0; entry && i < std::min(entry->ranges.size(), kMaxHighlights); ++i) {
    places.push_back(document.toText(entry->ranges[i]));
  }
  return places;
}

OpTable opTable(Document& document, const TableRequest& request, std::optional<uint32_t> cursor) {
  auto& texts = document.cached<HandleTexts>();
  const std::vector<std::string_view> words = filterWords(request.filter);
  std::vector<SortedRow> rows;
  HashMap<std::string_view, uint32_t> keyCounts;
  for (uint32_t index = 0; index < document.ops().size(); ++index) {
    const Operation& op = *document.ops()[index];
    const auto has = [&](std::string_view word) { return matches(op, word, texts); };
    if (sourceOf(op).range.empty() || !std::all_of(words.begin(), words.end(), has)) continue;
    rows.push_back(sortedRow(op, index, request.sortBy, texts));
    for (const NamedAttribute& entry : op.allAttributes().entries()) ++keyCounts[entry.name.value()];
  }
  OpTable table{.rowCount = static_cast<uint32_t>(rows.size()), .first = request.first};
  chooseColumns(table, keyCounts, words);
  for (const SortedRow& row : sortAndCut(rows, request)) {
    table.rows.push_back(opRow(document, *document.ops()[row.index], table.columns, texts));
  }
  if (cursor) {
    const uint32_t selected = document.indexOf(document.opAt(document.source().fromUtf16(*cursor)));
    const auto found =
        std::find_if(rows.begin(), rows.end(), [&](const SortedRow& row) { return row.index == selected; });
    if (found != rows.end()) table.selectedRow = found - rows.begin();
  }
  return table;
}

}  // namespace irpad
