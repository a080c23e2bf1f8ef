#pragma once

#include "ide/edits/attribute_edits.h"
#include "views/devices/device_scene.h"

namespace irpad {

/// Some ops that a user may want to move together.
struct MoveScope {
  enum class Kind : uint8_t { Op, Selection, NameScope, Region };

  Kind kind = Kind::Op;
  /// Of the name scope, or of the op that holds the region.
  std::string name;
  uint32_t ops = 0;
  /// The name of the device that they are all on, or empty.
  std::string device;
};

/// For a selection in the text, from the narrowest to the widest: its own ops, each name scope of its first op, and
/// what encloses that.
std::vector<MoveScope> moveScopes(Document& document, const Scenario& scenario, TextRange selection);

/// A request that singles out `device` among those of the scenario, spelled as the text spells its requests.
std::string requestFor(Document& document, const Scenario& scenario, const std::string& device);

/// Makes the ops of scope number `scope` ask for `device`, or for none if it is empty. An assignment that contradicts
/// the new request is removed.
EditPlan moveScope(Document& document, TextRange selection, uint32_t scope, const std::string& device);
/// The same for op number `index`.
EditPlan moveOp(Document& document, uint32_t index, const std::string& device);

/// Writes the placer's answer on every op and argument, so that the text as written is what the scenario shows.
EditPlan applyPlacement(Document& document, const Scenario& scenario);

}  // namespace irpad
