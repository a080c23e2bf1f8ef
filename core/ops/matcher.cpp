#include "ops/matcher.h"

#include <algorithm>

#include "builtin/attributes.h"
#include "ir/core_attributes.h"

namespace irpad {
namespace {

/// Handles of two contexts are never equal, but equal objects print alike. This is the quick half of that test.
bool mayPrintAlike(Handle a, Handle b) {
  const Storage& ours = *a.storage();
  const Storage& theirs = *b.storage();
  if (&ours.kind() != &theirs.kind() || ours.expandedSize != theirs.expandedSize || a.isa<DistinctAttr>()) return false;
  // With no handle in its key, an object hashes alike in every context.
  return ours.depth > 1 || ours.hash == theirs.hash;
}

/// What each form means. `meetsPart` says whether a part accepts a subject.
bool evaluate(const Constraint& constraint, Handle subject, FunctionRef<bool(const Constraint&, Handle)> meetsPart) {
  using enum Constraint::Form;
  if (!constraint.test(constraint, subject)) return false;
  if (constraint.whole && !constraint.whole->accepts(subject)) return false;
  const auto& parts = constraint.parts;
  const auto acceptsSubject = [&](const Constraint* part) { return meetsPart(*part, subject); };
  switch (constraint.form) {
    case AllOf:
      return std::all_of(parts.begin(), parts.end(), acceptsSubject);
    case AnyOf:
      return std::any_of(parts.begin(), parts.end(), acceptsSubject);
    case Constant:
      return mayPrintAlike(constraint.constant, subject) && constraint.constant.str() == subject.str();
    case Bounds:
      break;
    case Parameters:
      if (constraint.inner(subject, parts.size())) return false;
      if (!parts.empty() && !constraint.inner(subject, parts.size() - 1)) return false;
      [[fallthrough]];
    case Elements:
    case Typed:
      for (size_t i = 0; const Handle inner = constraint.inner(subject, i); ++i) {
        if (!meetsPart(*parts[constraint.form == Parameters ? i : 0], inner)) return false;
      }
  }
  return true;
}

}  // namespace

Handle asSubject(Handle handle) { return handle.isa<TypeAttr>() ? handle.cast<TypeAttr>().value() : handle; }

bool constraints::isListedString(const Constraint& self, Handle subject) {
  const auto string = subject.dyn_cast<StringAttr>();
  const auto matches = [&](std::string_view quoted) { return quoted.substr(1, quoted.size() - 2) == string.value(); };
  return string && std::any_of(self.spellings.begin(), self.spellings.end(), matches);
}

bool Constraint::accepts(Handle subject) const {
  assert(!isVariable);
  return evaluate(*this, asSubject(subject), [](const Constraint& part, Handle inner) { return part.accepts(inner); });
}

bool Matcher::acceptsAnew(const Constraint& constraint, Handle subject) {
  assert(!constraint.isVariable);
  const auto meetsPart = [this](const Constraint& part, Handle inner) { return accepts(part, inner); };
  if (!evaluate(constraint, asSubject(subject), meetsPart)) return false;
  const Pair pair{&constraint, subject.storage()};
  slotOf(pair) = pair;
  return true;
}

void Matcher::beginCheck() {
  stepsLeft_ = std::min(stepsLeft_ + kStepsPerCheck, kMostSteps);
  hasGivenUp_ = false;
  // To clear a table takes as long as it once was large.
  if (!bindings_.empty()) bindings_ = decltype(bindings_)();
  if (!refusals_.empty()) refusals_ = decltype(refusals_)();
}

std::optional<Matcher::Mismatch> Matcher::match(const Constraint& constraint, Handle subject, SourceRange place) {
  place_ = place;
  if (hasGivenUp_ || bind(constraint, subject)) return std::nullopt;
  if (hasGivenUp_) return Mismatch{&constraint, subject};
  if (!constraint.isVariable) return Mismatch{&constraint, subject, &constraint, subject};
  return Mismatch{&constraint, subject, blamed_.broken, blamed_.found, blamed_.earlier};
}

// As in MLIR, what an alternative has bound stays bound when the alternative then fails.
bool Matcher::bind(const Constraint& constraint, Handle subject) {
  blamed_ = {};
  if (!constraint.isVariable) return accepts(constraint, subject);
  if (!spend(1)) return false;
  subject = asSubject(subject);
  if (const auto bound = bindings_.find(&constraint); bound != bindings_.end()) {
    if (bound->second.value == subject) return true;
    // That a constant stood for itself before is no news.
    blamed_ = {.broken = &constraint, .found = subject, .earlier = constraint.constant ? Binding{} : bound->second};
    return false;
  }
  if (meets(constraint, subject)) {
    bindings_.try_emplace(&constraint, Binding{subject, place_});
    return true;
  }
  // No one alternative is to blame for a choice.
  if (!blamed_.broken || constraint.form == Constraint::Form::AnyOf)
    blamed_ = {.broken = &constraint, .found = subject};
  return false;
}

// A success is never worked out twice, since it binds. Choices that share their parts would repeat a failure
// exponentially often.
bool Matcher::meets(const Constraint& variable, Handle subject) {
  constexpr uint32_t kBytesPerStep = 4;
  const bool willPrint = variable.constant && mayPrintAlike(variable.constant, subject);
  if (willPrint && !spend(subject.storage()->expandedSize / kBytesPerStep)) return false;
  const auto meetsPart = [this](const Constraint& part, Handle inner) { return bind(part, inner); };
  if (variable.form != Constraint::Form::AnyOf) return evaluate(variable, subject, meetsPart);

  const Pair pair{&variable, subject.storage()};
  const size_t bound = bindings_.size();
  if (const auto refusal = refusals_.find(pair); refusal != refusals_.end() && refusal->second == bound) return false;
  // Once the check is given up, the first alternative to be asked ends the search.
  const auto endsSearch = [this](const Constraint& part, Handle inner) { return bind(part, inner) || hasGivenUp_; };
  if (evaluate(variable, subject, endsSearch)) return !hasGivenUp_;
  refusals_[pair] = bound;
  return false;
}

bool Matcher::spend(uint32_t steps) {
  stepsLeft_ -= std::min(stepsLeft_, steps);
  hasGivenUp_ = stepsLeft_ == 0;
  return !hasGivenUp_;
}

void Matcher::Mismatch::explain(Report report) const {
  if (!report.isKept()) return;
  if (!broken) {
    report << " to meet a constraint that takes too long to check";
    return noteOrigin(report, constraint->origin, "the constraint");
  }
  if (!earlier.value) {
    report << " to be " << constraint->describe() << ", but it is " << subject;
    return noteOrigin(report, broken->origin, concat(found, " breaks this constraint"));
  }
  if (found == asSubject(subject)) {
    report << " to be " << earlier.value << ", as it is elsewhere, but it is " << subject;
  } else {
    report << " to hold " << earlier.value << ", as it is elsewhere, but " << subject << " holds " << found;
  }
  report.note(earlier.place, concat("this made it ", earlier.value));
  noteOrigin(report, broken->origin, "this constraint stands for one thing wherever it is used");
}

void noteOrigin(Report report, SourceRange origin, std::string message) {
  report.note({.range = origin, .message = std::move(message), .source = SourceId::Irdl});
}

}  // namespace irpad
