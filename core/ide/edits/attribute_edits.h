#pragma once

// Changes to an op's attributes, as the least edits to the text. Comments and layout stay.

#include "document/document.h"
#include "ops/interfaces/placement.h"

namespace irpad {

/// The edits that make a change, in text order and not overlapping, or why there are none.
struct EditPlan {
  std::vector<TextEdit> edits;
  /// Empty unless the change cannot be made.
  std::string refusal;

  static EditPlan refuse(std::string reason) { return {{}, std::move(reason)}; }
};

/// Gives op number `index` the attribute `key = valueText`. A value that breaks an invariant is written all the same,
/// to be reported where it stands; one that would spill into the text around it, such as `1, b`, is refused.
EditPlan setAttribute(Document& document, uint32_t index, const std::string& key, const std::string& valueText);
/// No edits if the attribute is not written.
EditPlan removeAttribute(Document& document, uint32_t index, const std::string& key);
/// Sets the field to `text`, as its dialect spells that, or unsets it if that is empty.
EditPlan setNodeField(Document& document, uint32_t index, NodeField field, const std::string& text);

}  // namespace irpad
