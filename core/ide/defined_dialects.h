#pragma once

// What the editor says of the definitions in a text of IRDL.

#include "ide/hover.h"

namespace irpad {

/// True for an op of `owner` that defines an op, a type or an attribute.
bool isDefinition(const Document& owner, const Operation& op);
/// Adds the summary of such an op, and a fact for each part.
void describeDefinition(const Document& owner, const Operation& op, Hover& hover);

/// Each definition in the document's IRDL, in text order. The range is that of its name in that text, the kind is "op",
/// "type" or "attribute", and there is a note if it has an error.
std::vector<Hover> definitionsOf(Document& document);

}  // namespace irpad
