#pragma once

#include "dialects/bufferization/tensor_uses.h"

namespace irpad::bufferization {

/// Tells whether two uses can share memory. A tensor never changes, so a read must see what its *definition* put there.
/// A write to the same memory that may come between the two is a *read-after-write conflict*:
///
///     %t = linalg.fill …                    // the definition
///     %u = tensor.insert %x into %t[%i]     // the write, which needs a copy
///     %y = tensor.extract %t[%j]            // the read
class Conflicts {
 public:
  explicit Conflicts(TensorUses& uses) : uses_(uses) {}

  bool between(const OpOperand& read, const OpOperand& write);
  /// The parallel loop whose threads would all write to one tensor from outside it. Null if there is none.
  const Operation* raceOn(const OpOperand& write);

 private:
  enum class Regions : uint8_t { RunOnce, ExcludeEachOther, Repeat, RunInParallel };

  Regions regionsOf(const Operation& op);
  bool mayComeAroundAgain(const Operation& reader, const Operation& writer, const Value& definition);
  bool excludeEachOther(const Operation& a, const Operation& b);
  bool goInStep(const OpOperand& read, const OpOperand& write);
  bool touchDifferentParts(const OpOperand& read, const OpOperand& write);
  bool liesInBoxOf(const Value& value, const Operation& insertion);

  TensorUses& uses_;
  HashMap<const Operation*, Regions> regions_;
};

}  // namespace irpad::bufferization
