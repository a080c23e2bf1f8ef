#include "source/op_source.h"

namespace irpad {

AttributeSource OpSource::find(std::string_view key) const {
  for (const ClauseSource& clause : clauses) {
    if (!clause.source.entry.empty() && clause.source.name.value() == key) return clause.source.shifted(range.begin);
  }
  for (const DictionarySource* dictionary : {&properties, &attributes}) {
    for (const AttributeSource& entry : dictionary->entries) {
      if (entry.name.value() == key) return entry.shifted(dictionary->range.begin);
    }
  }
  return {};
}

}  // namespace irpad
