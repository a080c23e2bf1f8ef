#pragma once

// HLO has no place for Shardy's attributes, so on the way through it they travel as strings among the frontend
// attributes: `mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@mesh, [{\22x\22}]>"}`. The module has the
// meshes in the same way, and custom calls stand in for Shardy's ops.

#include "dialects/sdy/sites.h"
#include "ops/verifier.h"

namespace irpad::sdy {

// The `value` of these sites is what the string spells, and their place is that of all the frontend attributes.

/// Falsy if the value has no such sharding.
ShardingSite embeddedSite(const Value& value);
/// The sharding that a stand-in for a constraint or a manual computation gives its operand.
ShardingSite embeddedDemand(const OpOperand& use);
/// Of the result number `index` of a function.
ShardingSite embeddedResultSite(const Operation& function, size_t index);
/// True for the stand-ins of a constraint, and of the sharding of a function's result.
bool isEmbeddedConstraint(const Operation& op);
bool isEmbedded(const AttributeSite& site);

/// As `findMesh`, but it also looks among the frontend attributes of the module.
MeshAttr findEmbeddedMesh(ShardingAttr sharding, const Operation& user, SymbolTables& symbols);

/// Only XLA reads these strings, long after MLIR's verifier has passed them. So a fault is a warning.
void checkEmbeddedShardings(OpVerifier& verifier, const Operation& root);

}  // namespace irpad::sdy
