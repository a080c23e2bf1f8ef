#pragma once

#include "ir/operation.h"
#include "support/hash_map.h"

namespace irpad {

/// Copies ops with all that is in them. A copy is in no block, and inherits the origin of its original.
/// A cloner may copy an op again, and then forgets the earlier copy.
class Cloner {
 public:
  /// For copies beside their originals. They use the same values and blocks from outside, unless those are mapped.
  explicit Cloner(Context& context) : context_(context) {}
  /// For a copy in a new context, which gets all the types and attributes of `original`. It only borrows what never
  /// changes and may be large, such as resources, so the context that the IR was first made in must outlive it.
  Cloner(Context& fresh, Context& original);

  /// From now on, copies use `standIn` where their originals use `value`. Cloning an op maps its results.
  void map(const Value& value, Value& standIn) { values_[&value] = &standIn; }
  /// What a copy would use in place of `value`.
  Value& standInFor(Value& value);
  Operation& clone(const Operation& op);

 private:
  template <typename Class>
  Class import(Class handle) const {
    return handle && !imported_.empty() ? Class(imported_[handle.storage()->id]) : handle;
  }
  Location import(Location location) const { return {import(location.attribute), location.offset}; }

  Operation& cloneOp(const Operation& op);
  Region& cloneRegion(const Region& region);

  Context& context_;
  /// By the `Storage::id` of the original. Empty within one context.
  std::vector<const Storage*> imported_;
  HashMap<const Value*, Value*> values_;
  HashMap<const Block*, Block*> blocks_;
  /// Operands whose value was not known yet, as in a graph a use can come before its definition.
  std::vector<std::pair<OpOperand*, Value*>> earlyUses_;
  Value* placeholder_ = nullptr;
};

}  // namespace irpad
