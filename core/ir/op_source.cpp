#include "ir/op_source.h"

namespace irpad {

AttributeSource OpSource::find(std::string_view key) const {
  for (const ClauseSource& clause : clauses) {
    if (!clause.source.entry.empty() && clause.source.name.value() == key) return clause.source;
  }
  for (const DictionarySource* dictionary : {&properties, &attributes}) {
    const uint32_t start = dictionary->range.begin;
    for (const auto& [entryName, entry, value] : dictionary->entries) {
      if (entryName.value() == key) return {entryName, entry.shifted(start), value.shifted(start)};
    }
  }
  return {};
}

}  // namespace irpad
