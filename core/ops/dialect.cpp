#include "ops/dialect.h"

#include <utility>

namespace irpad {

Dialect::Dialect(std::string_view name, Coverage coverage, std::vector<std::string_view> dependencies)
    : name_(name), coverage_(coverage), dependencies_(std::move(dependencies)) {}

Dialect::~Dialect() = default;

void Dialect::addOp(OpDefinition definition) { ops_.push_back(std::move(definition)); }

const std::deque<OpDefinition>& Dialect::ops() const {
  if (!std::exchange(hasDefinedOps_, true)) const_cast<Dialect*>(this)->addOps();
  return ops_;
}

// A context asks once for each name, so a scan will do.
const OpDefinition* Dialect::findOp(std::string_view fullName) const {
  for (const OpDefinition& op : ops()) {
    if (op.name == fullName) return &op;
  }
  return nullptr;
}

void Dialect::forEachOpName(FunctionRef<void(std::string_view)> visit) const {
  for (const OpDefinition& op : ops()) visit(op.name);
}

void DialectRegistry::add(std::unique_ptr<const Dialect> dialect) {
  assert(!find(dialect->name()));
  assert(std::all_of(dialect->dependencies().begin(), dialect->dependencies().end(),
                     [&](std::string_view dependency) { return find(dependency) != nullptr; }));
  dialects_.push_back(std::move(dialect));
}

const Dialect* DialectRegistry::find(std::string_view name) const {
  for (const auto& dialect : dialects_) {
    if (dialect->name() == name) return dialect.get();
  }
  return nullptr;
}

const Dialect* DialectRegistry::findOwner(std::string_view prefixedName) const {
  const size_t dot = prefixedName.find('.');
  return dot == std::string_view::npos ? nullptr : find(prefixedName.substr(0, dot));
}

void DialectRegistry::resolve(OperationName& name, Context& context) const {
  name.dialect = find(name.dialectName());
  name.definition = name.dialect ? name.dialect->findOp(name.text) : nullptr;
  if (!name.definition) return;
  name.traits = name.definition->traits;
  const std::span declared =
      context.arena().makeArray<OperationName::DeclaredAttribute>(name.definition->attributes.size());
  for (size_t i = 0; const AttributeDefinition& attribute : name.definition->attributes) {
    declared[i++] = {
        .name = attribute.name,
        .defaultValue =
            attribute.defaultValue.empty() ? Attribute() : Attribute::parse(context, attribute.defaultValue),
        .isProperty = attribute.isProperty,
        .isFilledIn = attribute.presence == AttributeDefinition::Presence::Defaulted,
    };
  }
  name.attributes = declared;
}

}  // namespace irpad
