#include "ide/edits/dictionary_edits.h"

#include <algorithm>

#include "formats/mlir/lexer.h"

namespace irpad {
namespace {

SourceRange entryRange(const DictionarySource& dictionary, size_t index) {
  return dictionary.entries[index].entry.shifted(dictionary.range.begin);
}

size_t placeOf(const DictionarySource& dictionary, std::string_view key) {
  const auto entries = dictionary.entries;
  const auto byKey = [](const auto& a, const auto& b) { return a.name.value() < b.name.value(); };
  if (!std::is_sorted(entries.begin(), entries.end(), byKey)) return entries.size();
  return std::count_if(entries.begin(), entries.end(), [&](const auto& entry) { return entry.name.value() < key; });
}

bool isBlank(std::string_view text) { return text.find_first_not_of(" \t\r\n") == std::string_view::npos; }

}  // namespace

Splices insertEntry(std::string_view text, const DictionarySource& dictionary, std::string_view key,
                    const std::string& entry) {
  const size_t count = dictionary.entries.size();
  if (count == 0) return {Splice::insertion(dictionary.range.begin + 1, entry)};

  const size_t place = placeOf(dictionary, key);
  const SourceRange neighbour = entryRange(dictionary, std::min(place, count - 1));
  if (!startsLine(text, neighbour.begin)) {
    if (place == count) return {Splice::insertion(neighbour.end, ", " + entry)};
    return {Splice::insertion(neighbour.begin, entry + ", ")};
  }

  // The entry gets a line of its own, put so that each comment stays above or behind the entry that it is about.
  const std::string line = concat(lineBreakOf(text), indentationAt(text, neighbour.begin), entry);
  const Lexer lexer(text);
  if (place < count) {
    const uint32_t separator =
        place == 0 ? dictionary.range.begin : lexer.tokenAt(entryRange(dictionary, place - 1).end).range.begin;
    return {Splice::insertion(lineEnd(text, separator), line + ",")};
  }
  const uint32_t end = lineEnd(text, neighbour.end);
  if (end == neighbour.end || dictionary.range.end <= end) return {Splice::insertion(neighbour.end, "," + line)};
  return {Splice::insertion(neighbour.end, ","), Splice::insertion(end, line)};
}

Splices removeEntry(std::string_view text, const DictionarySource& dictionary, size_t index) {
  const Lexer lexer(text);
  const SourceRange entry = entryRange(dictionary, index);
  const auto removal = [&](SourceRange range) { return Splice{withSurroundingSpace(text, range), ""}; };

  if (const Token comma = lexer.tokenAt(entry.end); comma.is(TokenKind::Comma)) {
    if (comma.range.begin != skipSpacesForward(text, entry.end)) return {removal(entry), {comma.range, ""}};
    const uint32_t next = skipSpacesForward(text, comma.range.end);
    if (next == lineEnd(text, next)) return {removal({entry.begin, comma.range.end})};
    return {{{entry.begin, next}, ""}};
  }
  if (index == 0) return {removal(entry)};

  const SourceRange comma = lexer.tokenAt(entryRange(dictionary, index - 1).end).range;
  if (isBlank(SourceRange{comma.end, entry.begin}.of(text))) return {{{comma.begin, entry.end}, ""}};
  return {{comma, ""}, removal(entry)};
}

bool holdsOnlyOneEntry(std::string_view text, const DictionarySource& dictionary) {
  if (dictionary.entries.size() != 1) return false;
  const SourceRange entry = entryRange(dictionary, 0);
  return isBlank(SourceRange{dictionary.range.begin + 1, entry.begin}.of(text)) &&
         isBlank(SourceRange{entry.end, dictionary.range.end - 1}.of(text));
}

}  // namespace irpad
