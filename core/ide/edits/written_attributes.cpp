#include "ide/edits/written_attributes.h"

#include "ir/printer.h"

namespace irpad {

WrittenAttribute findWritten(const Operation& op, std::string_view key) {
  const OpSource source = sourceOf(op);
  for (const DictionarySource* dictionary : {&source.properties, &source.attributes}) {
    for (size_t i = 0; i < dictionary->entries.size(); ++i) {
      const AttributeSource& entry = dictionary->entries[i];
      if (entry.name.value() != key) continue;
      return {.source = entry.shifted(dictionary->range.begin), .dictionary = *dictionary, .entryIndex = i};
    }
  }
  for (const ClauseSource& clause : source.clauses) {
    if (clause.source.name.value() == key && !clause.source.entry.empty()) {
      return {.source = clause.source.shifted(source.range.begin), .clause = &clause};
    }
  }
  return {};
}

const AttributeDefinition* findDefinition(const Operation& op, std::string_view key) {
  return op.definition() ? op.definition()->findAttribute(key) : nullptr;
}

std::vector<std::string> spellingsOf(const AttributeDefinition* definition) {
  return definition && definition->constraint ? definition->constraint->listSpellings() : std::vector<std::string>();
}

std::string shortForm(const Constraint* constraint, Attribute value) {
  std::string out;
  if (value && constraint && constraint->write && constraint->accepts(value)) {
    Printer printer(out);
    constraint->write(printer, value);
  }
  return out;
}

std::string stringLiteral(std::string_view text) {
  std::string out;
  Printer(out).printString(text);
  return out;
}

std::string spellKey(std::string_view key) { return isBareIdentifier(key) ? std::string(key) : stringLiteral(key); }

std::string spellSymbol(std::string_view name) { return "@" + spellKey(name); }

}  // namespace irpad
