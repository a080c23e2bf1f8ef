#pragma once

// Changes to attributes in a syntax other than MLIR's, where an op has one dictionary and no other way to write them.

#include "ide/edits/attribute_edits.h"

namespace irpad {

/// As `setAttribute`, for an `index` that is in range.
EditPlan setEntry(Document& document, uint32_t index, std::string_view key, std::string_view valueText);
EditPlan removeEntry(Document& document, uint32_t index, std::string_view key);

}  // namespace irpad
