#include "views/attributes/filters.h"

#include <algorithm>

#include "views/attributes/attribute_details.h"

namespace irpad {

bool containsInAnyCase(std::string_view text, std::string_view word) {
  const auto alike = [](char a, char b) { return a == b || (isLetter(a) && (a ^ b) == 0x20); };
  return word.empty() || std::search(text.begin(), text.end(), word.begin(), word.end(), alike) != text.end();
}

std::vector<std::string_view> filterWords(std::string_view filter) {
  std::vector<std::string_view> words;
  while (!filter.empty()) {
    // A space between quotes is part of the word.
    size_t length = 0;
    for (bool isQuoted = false; length < filter.size() && (isQuoted || filter[length] != ' '); ++length) {
      if (filter[length] == '"') isQuoted = !isQuoted;
    }
    if (length > 0) words.push_back(filter.substr(0, length));
    filter.remove_prefix(std::min(length + 1, filter.size()));
  }
  return words;
}

std::string_view HandleTexts::of(Handle handle) {
  const auto [found, isNew] = texts_.try_emplace(handle.storage()->id);
  if (isNew) found->second = arena_.copy(std::string_view(shortText(handle)));
  return found->second;
}

bool matchesWord(const NamedAttribute& entry, std::string_view word, HandleTexts& texts) {
  const std::string_view key = entry.name.value();
  const size_t equals = word.find('=');
  if (equals == key.size() && containsInAnyCase(key, word.substr(0, equals))) {
    return containsInAnyCase(texts.of(entry.value), word.substr(equals + 1));
  }
  return containsInAnyCase(key, word) || containsInAnyCase(texts.of(entry.value), word);
}

}  // namespace irpad
