#pragma once

#include <deque>

#include "ir/operation.h"

namespace irpad {

/// Replaces and erases ops, and keeps the list of those that are worth another look because of it.
class Rewriter {
 public:
  /// Looks at one op, and changes what it likes through the rewriter and a `Builder`.
  using Pattern = FunctionRef<void(Operation& op, Rewriter& rewriter)>;

  /// Shows `pattern` each op inside `root`, and again whenever one of its operands is replaced. So the order of the
  /// text does not matter. It ends when no op is left to look at, or at `stop`.
  static void applyGreedily(Operation& root, Pattern pattern);

  /// If `by` is new, it inherits the origin of `value`, and so its name.
  void replace(Value& value, Value& by);
  /// One value for each result. Then it erases the op.
  void replace(Operation& op, std::span<Value* const> by);
  /// Its results must have no uses left.
  void erase(Operation& op);
  void stop() { pending_.clear(); }

 private:
  enum class State : uint8_t { Idle, Pending, Erased };

  State& stateOf(const Operation& op);
  void enqueue(Operation& op);

  std::deque<Operation*> pending_;
  /// By `Operation::id`.
  std::vector<State> states_;
};

}  // namespace irpad
