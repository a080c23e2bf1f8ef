#include "dialects/irdl/constraints.h"

#include "dialects/irdl/defined_kind.h"
#include "dialects/irdl/named_kinds.h"

namespace irpad::irdl {
namespace {

bool hasKind(const Constraint& self, Handle subject) { return subject.kindId() == self.data; }

bool hasNamedKind(const Constraint& self, Handle subject) {
  return isOfNamedKind(subject, *static_cast<const std::string_view*>(self.data));
}

Handle parameterOf(Handle instance, size_t index) {
  const std::span<const Attribute> parameters = DefinedKind::parametersOf(instance);
  return index < parameters.size() ? Handle(parameters[index]) : Handle();
}

/// `cmath.complex`, with no sigil: which one it has would take a search.
std::string spellKind(SymbolRefAttr reference) {
  const auto nested = reference.nested();
  if (nested.empty()) return std::string(reference.root());
  return concat(nested.size() > 1 ? nested[nested.size() - 2] : reference.root(), '.', reference.leaf());
}

}  // namespace

Constraint makeConstraint(Arena& arena, const Operation& op, std::span<const Constraint* const> parts, KindId kind) {
  using enum Constraint::Form;
  Constraint made{.parts = arena.copy(parts), .isVariable = true, .origin = sourceOf(op).range};
  if (op.name() == kIsOp) {
    made.form = Constant;
    made.constant = asSubject(op.attribute(kExpected));
  } else if (op.name() == kAnyOfOp) {
    made.form = AnyOf;
  } else if (op.name() == kParametricOp) {
    made.form = Parameters;
    made.whole = arena.make<Constraint>(
        Constraint{.words = arena.copy(spellKind(referenceOf(op))), .test = hasKind, .data = kind});
    made.inner = parameterOf;
  } else if (op.name() == kBaseOp && referenceOf(op)) {
    made.words = arena.copy("any " + spellKind(referenceOf(op)));
    made.test = hasKind;
    made.data = kind;
  } else if (op.name() == kBaseOp) {
    const std::string_view name = stringValue(op.attribute(kBaseName));
    made.words = arena.copy(describeNamedKind(name));
    made.test = hasNamedKind;
    made.data = arena.make<std::string_view>(name);
  } else if (parts.empty()) {
    made.words = op.name() == kPredicateOp ? "a condition in C++" : "anything";
  }
  return made;
}

}  // namespace irpad::irdl
