#pragma once

#include <optional>

#include "ops/constraint.h"
#include "support/diagnostics.h"
#include "support/hash_map.h"

namespace irpad {

/// Holds subjects to constraints, one op or one type after another, and keeps what their variables stand for. It must
/// not outlive a subject that it has shown to anything but a variable.
class Matcher {
 public:
  /// What a variable stands for, and the place of the part that decided it.
  struct Binding {
    Handle value;
    SourceRange place;
  };

  struct Mismatch {
    /// Goes on from "needs operand #0 (lhs)": says what it must be and is, and points at the constraint that it breaks.
    void explain(Report report) const;
    /// `usual`, unless the check was given up.
    Code code(Code usual) const { return broken ? usual : "limit-constraints"_code; }

    const Constraint* constraint = nullptr;
    Handle subject = {};
    /// The innermost variable that is to blame, else `constraint`. Null if the check took too long, and was given up.
    const Constraint* broken = nullptr;
    /// What that was shown.
    Handle found = {};
    /// Set if it stood for something else already.
    Binding earlier = {};
  };

  /// Begins another op or type, in which no variable stands for anything yet.
  void beginCheck();
  /// Nothing if the constraint accepts `subject`, which is written at `place`. Of a check that is given up, only the
  /// first subject is a mismatch.
  std::optional<Mismatch> match(const Constraint& constraint, Handle subject, SourceRange place);

  /// As `Constraint::accepts`. Dumps show a few constraints the same few subjects thousands of times.
  bool accepts(const Constraint& constraint, Handle subject) {
    const Pair pair{&constraint, subject.storage()};
    return slotOf(pair) == pair || acceptsAnew(constraint, subject);
  }

 private:
  struct Pair {
    const Constraint* constraint;
    const Storage* subject;

    bool operator==(const Pair&) const = default;
  };

  // Every check adds a few steps to those that are left, so that the time of them all grows only with their number.
  static constexpr uint32_t kStepsPerCheck = 1000;
  static constexpr uint32_t kMostSteps = 2'000'000;

  Pair& slotOf(Pair pair) {
    const uintptr_t constraint = reinterpret_cast<uintptr_t>(pair.constraint) / sizeof(Constraint);
    return accepted_[(constraint * 31 + pair.subject->id) % accepted_.size()];
  }
  bool acceptsAnew(const Constraint& constraint, Handle subject);
  bool bind(const Constraint& constraint, Handle subject);
  bool meets(const Constraint& variable, Handle subject);
  bool spend(uint32_t steps);

  std::array<Pair, 512> accepted_ = {};
  HashMap<const Constraint*, Binding> bindings_;
  /// For a choice that refused a subject: how many bindings there were. With no new one, it would refuse again.
  HashMap<Pair, size_t> refusals_;
  SourceRange place_;
  Mismatch blamed_;
  uint32_t stepsLeft_ = kMostSteps;
  bool hasGivenUp_ = false;
};

/// Adds a note that points into the text that defined an op or a constraint. Does nothing if there was none.
void noteOrigin(Report report, SourceRange origin, std::string message);

}  // namespace irpad
