#pragma once

// Which of the shardings that are written bring a collective about.

#include "analysis/costs/exchanges.h"

namespace irpad {

struct Cause {
  /// The tensor that it is written for.
  Execution::Slot tensor;
  std::shared_ptr<const Sharding> sharding;
  SourceRange range;
};

/// A parameter, the optimiser's state for it and their updated values are written apart, but are one decision. So the
/// arguments and results that are split alike and flow into each other element by element are *companions*, and the
/// first of them, their *leader*, answers for all.
class Blame {
 public:
  using Slot = Execution::Slot;

  /// The program must outlive it.
  explicit Blame(const SplitProgram& program);

  /// Those whose axes meet at a predicted exchange. None for one that is written.
  std::vector<Cause> causesOf(const Exchange& exchange) const;
  /// Itself, if it has no companions.
  Slot leaderOf(Slot tensor) const { return leaders_.contains(tensor) ? leaders_.at(tensor) : tensor; }
  /// The others that go with the argument that has this `Value::id`.
  std::vector<Slot> companionsOf(uint32_t argument) const;

 private:
  std::vector<Slot> findStreams() const;
  void addWritten(std::vector<Cause>& causes, Slot tensor) const;
  void addSource(std::vector<Cause>& causes, uint32_t source) const;

  const SplitProgram& program_;
  HashMap<Slot, Slot> leaders_;
  /// The first tensor of each value, by its id.
  HashMap<uint32_t, Slot> slots_;
};

}  // namespace irpad
