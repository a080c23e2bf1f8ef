#include "ide/edits/entry_edits.h"

#include <algorithm>

#include "formats/syntax.h"
#include "ide/edits/splices.h"
#include "ide/edits/written_attributes.h"

namespace irpad {
namespace {

/// Where sorted keys have it.
Splice insertionOfEntry(const Syntax& syntax, const DictionarySource& dictionary, std::string_view key,
                        std::string_view value) {
  const auto [afterKey, between, hasBraces] = syntax.punctuation();
  const std::string entry = concat(key, afterKey, value);
  if (!hasBraces) return Splice::insertion(dictionary.range.end, concat(between, entry));
  const uint32_t base = dictionary.range.begin;
  if (dictionary.range.empty()) return Splice::insertion(base, concat(" {", entry, '}'));
  if (dictionary.entries.empty()) return Splice::insertion(base + 1, entry);
  const auto later = std::find_if(dictionary.entries.begin(), dictionary.entries.end(),
                                  [&](const AttributeSource& other) { return key < other.name.value(); });
  if (later != dictionary.entries.end()) return Splice::insertion(base + later->entry.begin, concat(entry, between));
  return Splice::insertion(base + dictionary.entries.back().entry.end, concat(between, entry));
}

/// Only the syntax's own reader knows where a value ends, so the edited text is put to it.
bool staysInItsEntry(Document& document, uint32_t index, const Splice& splice, std::string_view key,
                     std::string_view value) {
  const Document edited(spliced(document.source().text(), {splice}), {.syntax = std::string(document.syntax().name())});
  if (edited.ops().size() != document.ops().size()) return false;
  const Operation& op = *edited.ops()[index];
  return op.isBroken() <= document.ops()[index]->isBroken() &&
         sourceOf(op).find(key).value.of(edited.source().text()) == value;
}

}  // namespace

EditPlan setEntry(Document& document, uint32_t index, std::string_view key, std::string_view valueText) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = valueText.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return EditPlan::refuse("the value is empty; the empty string is written \"\"");
  const std::string_view value = valueText.substr(first, valueText.find_last_not_of(kSpace) + 1 - first);

  const Operation& op = *document.ops()[index];
  const WrittenAttribute written = findWritten(op, key);
  if (written && written.source.value.of(document.source().text()) == value) return {};
  if (!written && op.isBroken()) return EditPlan::refuse("this op could not be read to its end; mend it first");
  if (sourceOf(op).attributes.range.begin == 0) {
    return EditPlan::refuse(concat(document.syntax().title(), " prints no attributes for ", inQuotes(op.name())));
  }
  const Splice splice = written ? Splice{written.source.value, std::string(value)}
                                : insertionOfEntry(document.syntax(), sourceOf(op).attributes, key, value);
  if (staysInItsEntry(document, index, splice, key, value)) return {toEdits(document, {splice}), ""};
  return EditPlan::refuse(concat(inQuotes(concat(key, document.syntax().punctuation().afterKey, value)),
                                 " would not be read as one attribute; check its brackets, quotes and commas"));
}

EditPlan removeEntry(Document& document, uint32_t index, std::string_view key) {
  const WrittenAttribute written = findWritten(*document.ops()[index], key);
  if (!written) return {};
  if (!written.dictionary) return EditPlan::refuse(concat(inQuotes(key), " is a part of how this op is written"));
  const auto entries = written.dictionary->entries;
  SourceRange range = entries[written.entryIndex].entry;
  if (written.entryIndex + 1 < entries.size()) {
    range.end = entries[written.entryIndex + 1].entry.begin;
  } else if (written.entryIndex > 0) {
    range.begin = entries[written.entryIndex - 1].entry.end;
  } else if (!document.syntax().punctuation().hasBraces) {
    range.begin = 0;
  }
  return {toEdits(document, {{range.shifted(written.dictionary->range.begin), ""}}), ""};
}

}  // namespace irpad
