#pragma once

#include "views/costs/document_costs.h"

namespace irpad {

/// What is sent, by its name.
std::string subjectOf(Document& document, const Exchange& exchange);
/// Those of a mesh that is only implied go by their numbers, as in its pictures.
std::vector<std::string> axisNamesOf(const Exchange& exchange);
/// Why it is needed.
std::string sentenceOf(Document& document, const Exchange& exchange);
/// "Groups of devices: 0, 4 · 1, 5". Empty if it lists none.
std::string describeDevices(const CollectiveOp& collective);

}  // namespace irpad
