#pragma once

// Makes room for an attribute on an op whose text has no place for one, or that has no text at all.

#include "ide/edits/splices.h"

namespace irpad {

/// Writes `op` anew with `attributes` as all of its attributes. Nothing if that would mean rewriting a region that
/// is written out in braces.
std::optional<Splices> spellOut(Document& document, const Operation& op, DictionaryAttr attributes);

}  // namespace irpad
