#pragma once

// What the machine works out about an op once, and not each time that it runs.

#include <memory>

#include "ops/interfaces/collective.h"
#include "ops/interfaces/control_flow.h"
#include "semantics/datum.h"

namespace irpad {

struct Plan {
  /// Which part of its definition runs it.
  enum class Way : uint8_t { None, Execute, Kernel, Collective, ControlFlow, Constant, Parameter, Yield };

  Way way = Way::None;
  /// For `None`: why. It follows the op's name.
  std::string_view obstacle = {};

  /// For each operand: true if it is the last use of a value that takes memory. The op may then have the value for its
  /// own, and change it in place.
  std::vector<bool> isLastUse = {};
  /// The values that take memory and are not needed once the op is done.
  std::vector<const Value*> dying = {};

  std::vector<Type> resultTypes = {};
  Datum constant = {};
  /// Its regions, or the functions that it applies to elements.
  std::vector<Body> bodies = {};
  std::optional<ControlFlow> flow = {};
  std::optional<CollectiveOp> collective = {};
  /// What a branch passes to each successor. For a yield, the one list that it hands back.
  std::vector<std::span<OpOperand>> passed = {};
};

struct RegionPlan {
  /// What it is given its arguments as.
  std::vector<const Value*> inputs;
  /// What it gives if it has no terminator. Else null.
  const Operation* root = nullptr;
  /// True if it is one block of elementwise ops, and so can run on whole vectors in place of scalars.
  bool isElementwise = false;
};

class Plans {
 public:
  static constexpr uint32_t kNoSlot = UINT32_MAX;

  explicit Plans(Context& context);

  /// Numbers the values of a function from 0, the first time, and says how many they are.
  uint32_t prepare(const Operation& function);
  uint32_t slotOf(const Value& value) const { return value.id() < slots_.size() ? slots_[value.id()] : kNoSlot; }
  /// The op's function must have been prepared.
  const Plan& of(const Operation& op) {
    Plan* plan = plans_[op.id()].get();
    return plan && isComplete_[op.id()] ? *plan : complete(op);
  }
  const RegionPlan& of(const Region& region);

 private:
  Plan& draft(const Operation& op);
  const Plan& complete(const Operation& op);
  void prepare(const Block& block, uint32_t& count);
  void noteLastUse(const Value& value);

  /// By `Value::id`.
  std::vector<uint32_t> slots_;
  /// By `Operation::id`.
  std::vector<std::unique_ptr<Plan>> plans_;
  std::vector<uint8_t> isComplete_;
  /// By `Region::id`.
  std::vector<std::unique_ptr<RegionPlan>> regions_;
  HashMap<const Operation*, uint32_t> slotCounts_;
};

}  // namespace irpad
