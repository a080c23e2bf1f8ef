#include "dialects/irdl/constraints.h"

#include "builtin/attributes.h"
#include "dialects/irdl/defined_kind.h"
#include "dialects/irdl/named_kinds.h"

namespace irpad::irdl {

Handle asSubject(Handle handle) { return handle.isa<TypeAttr>() ? handle.cast<TypeAttr>().value() : handle; }

std::optional<Matcher::Mismatch> Matcher::match(const Constraint& constraint, Handle subject, SourceRange place) {
  place_ = place;
  if (bind(constraint, asSubject(subject))) return std::nullopt;
  return isExhausted_ ? Mismatch{.found = subject} : mismatch_;
}

// As in MLIR, what an alternative has bound stays bound when the alternative then fails.
bool Matcher::bind(const Constraint& constraint, Handle subject) {
  if (!spend(1)) return false;
  if (const auto bound = bindings_.find(&constraint); bound != bindings_.end()) {
    return bound->second.value == subject || blame(constraint, subject, bound->second);
  }
  if (!accepts(constraint, subject)) return false;
  bindings_.try_emplace(&constraint, Binding{subject, place_});
  return true;
}

bool Matcher::accepts(const Constraint& constraint, Handle subject) {
  using enum Constraint::Form;
  const auto& parts = constraint.parts;
  switch (constraint.form) {
    case Any:
      return true;
    case Is:
      return isTwin(constraint.expected, subject) || blame(constraint, subject);
    case NamedBase:
      return isOfNamedKind(subject, constraint.kindName) || blame(constraint, subject);
    case Base:
      return subject.kindId() == constraint.kind || blame(constraint, subject);
    case Parametric: {
      if (subject.kindId() != constraint.kind) return blame(constraint, subject);
      const std::span<const Attribute> parameters = DefinedKind::parametersOf(subject);
      if (parameters.size() != parts.size()) return blame(constraint, subject);
      return std::equal(parts.begin(), parts.end(), parameters.begin(),
                        [&](const Constraint* part, Attribute parameter) { return bind(*part, asSubject(parameter)); });
    }
    case AnyOf:
      return acceptsAny(constraint, subject) || blame(constraint, subject);
    case AllOf:
      return std::all_of(parts.begin(), parts.end(), [&](const Constraint* part) { return bind(*part, subject); });
  }
  return false;
}

// A success is never worked out twice, since it binds. Choices that share their parts would repeat a failure
// exponentially often.
bool Matcher::acceptsAny(const Constraint& constraint, Handle subject) {
  const uint64_t key = uint64_t{constraint.source->id()} << 32 | subject.storage()->id;
  const size_t bound = bindings_.size();
  if (const auto refusal = refusals_.find(key); refusal != refusals_.end() && refusal->second == bound) return false;
  for (const Constraint* part : constraint.parts) {
    if (bind(*part, subject)) return true;
    if (isExhausted_) return false;
  }
  refusals_[key] = bound;
  return false;
}

/// Handles of two contexts are never equal, but equal objects print alike.
bool Matcher::isTwin(Handle expected, Handle subject) {
  constexpr uint32_t kBytesPerStep = 4;
  const Storage& ours = *expected.storage();
  const Storage& theirs = *subject.storage();
  if (&ours.kind() != &theirs.kind() || ours.expandedSize != theirs.expandedSize || expected.isa<DistinctAttr>())
    return false;
  // With no handle in its key, an object hashes alike in every context.
  if (ours.depth == 1 && ours.hash != theirs.hash) return false;
  return spend(ours.expandedSize / kBytesPerStep) && expected.str() == subject.str();
}

bool Matcher::blame(const Constraint& constraint, Handle subject, Binding earlier) {
  // That a constant stood for itself before is no news.
  mismatch_ = {&constraint, subject, constraint.form == Constraint::Form::Is ? Binding{} : earlier};
  return false;
}

bool Matcher::spend(uint32_t steps) {
  isExhausted_ = isExhausted_ || !budget_.spend(steps);
  return !isExhausted_;
}

}  // namespace irpad::irdl
