#pragma once

// What the tables and the search share to match the words that a user types.

#include "document/document.h"
#include "support/hash_map.h"

namespace irpad {

bool containsInAnyCase(std::string_view text, std::string_view word);
std::vector<std::string_view> filterWords(std::string_view filter);

/// The abbreviated text of each handle, printed once.
class HandleTexts {
 public:
  HandleTexts() = default;
  explicit HandleTexts(Document&) {}

  std::string_view of(Handle handle);

 private:
  Arena arena_;
  HashMap<uint32_t, std::string_view> texts_;
};

/// `key=value` wants both in one attribute, the key whole. Any other word may be part of a key or of a value.
bool matchesWord(const NamedAttribute& entry, std::string_view word, HandleTexts& texts);

}  // namespace irpad
