#pragma once

// Edits to a dictionary that is written, in the layout that it has.

#include "ide/edits/splices.h"

namespace irpad {

/// Adds `entry`, which is `key = value` or a lone key: in its place if the keys are sorted, else last.
Splices insertEntry(std::string_view text, const DictionarySource& dictionary, std::string_view key,
                    const std::string& entry);
/// Removes entry number `index` and one comma.
Splices removeEntry(std::string_view text, const DictionarySource& dictionary, size_t index);
/// True if nothing but white space stands beside its only entry.
bool holdsOnlyOneEntry(std::string_view text, const DictionarySource& dictionary);

}  // namespace irpad
