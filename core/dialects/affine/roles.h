#pragma once

// Which values may stand for the dimensions and the symbols of an op's maps.

#include "ops/dialect.h"
#include "support/hash_map.h"

namespace irpad::affine {

/// A value may also play any earlier role.
enum class Role : uint8_t {
  None,
  /// An affine function of the counters of affine loops, and of symbols.
  Dimension,
  /// Fixed for as long as any loop of its function runs.
  Symbol,
};

/// Remembers what it has worked out, so it must not outlive a change to the operands of those values.
class Roles {
 public:
  /// An op that has no definition here may be pure, or may hold a function of its own. MLIR knows that of the ops which
  /// it has registered, and assumes neither of any other.
  enum class UnknownOps : uint8_t { Doubt, Trust };

  explicit Roles(UnknownOps unknownOps = UnknownOps::Doubt) : unknownOps_(unknownOps) {}

  Role of(const Value& value);
  /// True if an op around `op` might be a function.
  bool hasUnknownScope(const Operation& op) const;

 private:
  /// A value's role is the least of `best` and those of the `inputs`, or none if that is below `least`.
  struct Rule {
    Role best = Role::None;
    std::span<OpOperand> inputs = {};
    Role least = Role::Symbol;
  };

  Rule ruleFor(const Value& value) const;
  Rule ruleForSize(const Operation& dim) const;
  bool isTopLevel(const Value& value) const;
  bool trusts(const Operation& op) const { return unknownOps_ == UnknownOps::Trust && !op.definition(); }

  UnknownOps unknownOps_;
  HashMap<const Value*, Role> known_;
};

/// Checks the operands of all ops of `dialect` together, so that a long chain of definitions is followed only once.
void verifyRoles(OpVerifier& verifier, const Operation& root, const Dialect& dialect);

}  // namespace irpad::affine
