#include "passes/effects.h"

#include <algorithm>

#include "ir/dominance.h"
#include "ops/newer_ops.h"
#include "source/source_map.h"

namespace irpad {
namespace {

bool isFreeOfEffects(const Operation& op) {
  if (sourceOf(op).isLoose || isNewerThanItsDefinition(op)) return false;
  if (op.hasTrait(Trait::Pure) && op.regions().empty()) return true;
  // Even of an op that calls itself pure, the body may hold ops that we know nothing of.
  if (!op.hasTrait(Trait::Pure | Trait::PureIfBodyIs)) return false;
  for (const Region* region : op.regions()) {
    for (const Block& block : region->blocks()) {
      for (const Operation& inner : block.operations()) {
        if (!isFreeOfEffects(inner)) return false;
      }
    }
  }
  return true;
}

bool isExposed(const Operation& op) {
  const Operation* outer = op.parentOp();
  while (outer && !outer->hasTrait(Trait::IsolatedFromAbove | Trait::ExposesBody)) outer = outer->parentOp();
  return outer && outer->hasTrait(Trait::ExposesBody);
}

}  // namespace

bool isOnlyItsResults(const Operation& op) {
  return !op.hasTrait(Trait::Terminator | Trait::Symbol) && isFreeOfEffects(op) && !isExposed(op);
}

bool isOnlyARead(const Operation& op) {
  return op.hasTrait(Trait::Variable) && !op.operands().empty() && !mayBeGraphRegion(*op.parentRegion());
}

bool mightWrite(const Operation& op) { return !op.hasTrait(Trait::Variable) && !isFreeOfEffects(op); }

bool hasNoUses(const Operation& op) {
  return std::all_of(op.results().begin(), op.results().end(), [](const Value& result) { return result.isUnused(); });
}

}  // namespace irpad
