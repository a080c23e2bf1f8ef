#pragma once

// `_class = ["loc:@g"]` puts a node in the group `g`, along with the node that is called `g`: the group's anchor.

#include "ir/operation.h"
#include "support/hash_map.h"

namespace irpad::tf {

inline constexpr std::string_view kColocation = "_class";
inline constexpr std::string_view kGroupPrefix = "loc:@";

/// False for what only holds nodes together, such as an island, and for the ops of other systems.
bool isNode(const Operation& op);
/// True for a function or a graph, within which a node's name counts.
bool isScope(const Operation& op);
/// Visits each group that the op's `_class` names.
void forEachColocation(const Operation& op, FunctionRef<void(std::string_view)> visit);

/// By group, the first op that names it.
using Colocations = HashMap<std::string_view, const Operation*>;

/// Among the ops of one scope, the groups whose anchor cannot be told: no node is known by that name, and some node
/// that might be it has lost its name, as in a dump that was printed without locations.
Colocations findLostAnchors(std::span<const Operation* const> ops);

}  // namespace irpad::tf
