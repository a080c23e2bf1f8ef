#include "ops/definition_table.h"

#include <cassert>
#include <utility>

namespace irpad {
namespace {

DefinitionTable::Source tableSource = nullptr;

}  // namespace

void DefinitionTable::setSource(Source source) { tableSource = source; }

void DefinitionTable::index(std::string_view text) {
  name_ = takeField(text, '\n');
  takeField(name_, ' ');
  // Zeros stand in place of the lines that were cut.
  while (!text.empty() && text.front() != '\0') {
    std::string_view fields = takeField(text, '\n');
    const std::string_view key = takeField(fields, '|');
    lines_.try_emplace(key, fields);
  }
  isCut_ = !text.empty();
}

void DefinitionTable::makeWhole() {
  if (!isCut_) return;
  assert(tableSource);
  wholeText_ = tableSource(name_);
  lines_.clear();
  index(wholeText_);
}

std::optional<std::string_view> DefinitionTable::fieldsOf(std::string_view key) {
  if (!lines_.contains(key)) makeWhole();
  const auto line = lines_.find(key);
  return line == lines_.end() ? std::nullopt : std::optional(line->second);
}

void DefinitionTable::forEachKey(FunctionRef<void(std::string_view)> visit) {
  makeWhole();
  for (const auto& [key, fields] : lines_) visit(key);
}

const OpDefinition* DefinitionTable::definitionOf(std::string_view key,
                                                  FunctionRef<OpDefinition(std::string_view, std::string_view)> read) {
  if (const auto made = definitions_.find(key); made != definitions_.end()) return made->second.get();
  if (!fieldsOf(key)) return nullptr;
  const auto [ownKey, fields] = *lines_.find(key);
  return definitions_.emplace(ownKey, std::make_unique<OpDefinition>(read(ownKey, fields))).first->second.get();
}

std::string_view takeField(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

std::string_view takeUntil(std::string_view& text, std::string_view stops) {
  const std::string_view field = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(field.size());
  return field;
}

bool takeMark(std::string_view& text, char mark) {
  if (!text.starts_with(mark)) return false;
  text.remove_prefix(1);
  return true;
}

}  // namespace irpad
