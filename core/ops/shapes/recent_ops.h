#pragma once

#include <vector>

#include "ir/constants.h"
#include "ops/shapes/tensor_facts.h"

namespace irpad {

/// False also for a constant that has the very type of its value, of which there is nothing to check or to learn.
inline bool needsItsRule(const Operation& op) {
  if (!op.isWellFormed() || !op.definition()->dimensions) return false;
  const Attribute value =
      op.hasTrait(Trait::Constant) && !op.results().empty() ? constantValue(op.result(0)) : Attribute();
  return !value || value.type() != op.result(0).type();
}

/// Remembers what an op's dimension rule came to, as dumps repeat a few signatures thousands of times. Types and
/// attributes are uniqued, so their addresses stand for them.
template <typename Outcome>
class RecentOps {
 public:
  explicit RecentOps(const FactSource& facts) : isOff_(facts.hasRulesThatLookAround()) {}

  /// The outcome of a recent op that is like `op` in all that a rule can depend on, or null. `learntOf` gives the
  /// address of what else is known of an operand.
  template <typename LearntOf>
  const Outcome* find(const Operation& op, const LearntOf& learntOf) {
    key_.resize(3 + 3 * op.operands().size() + op.results().size());
    const void** next = key_.data();
    size_t hash = 0;
    const auto add = [&](const void* part) {
      *next++ = part;
      hash = hash * 31 + reinterpret_cast<uintptr_t>(part);
    };
    add(op.definition());
    add(op.properties().storage());
    add(op.attributes().storage());
    for (const OpOperand& use : op.operands()) {
      add(use.get().type().storage());
      add(constantValue(use.get()).storage());
      add(learntOf(use.get()));
    }
    for (const Value& result : op.results()) add(result.type().storage());
    slot_ = &slots_[hash % slots_.size()];
    return slot_->key == key_ ? &slot_->outcome : nullptr;
  }

  /// For the op that was last looked for.
  void remember(Outcome outcome) {
    if (isOff_) return;
    slot_->key.swap(key_);
    slot_->outcome = std::move(outcome);
  }

 private:
  struct Slot {
    std::vector<const void*> key;
    Outcome outcome;
  };

  bool isOff_;
  std::vector<const void*> key_;
  /// Their number is a prime, as addresses are multiples of a power of two.
  std::vector<Slot> slots_{1021};
  Slot* slot_ = nullptr;
};

}  // namespace irpad
