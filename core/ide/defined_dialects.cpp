#include "ide/defined_dialects.h"

#include "ops/definition_interface.h"
#include "ops/symbols.h"

namespace irpad {
namespace {

using Definition = DefinitionInterface::Definition;

std::optional<Definition> definitionBy(const Document& owner, const Operation& op) {
  const DefinitionInterface* interface = definitionInterfaceOf(&op);
  return interface ? interface->describe(op, owner.source().text()) : std::nullopt;
}

void addToHover(Definition definition, Hover& hover) {
  constexpr size_t kMostClauses = 40;
  auto& clauses = definition.clauses;
  hover.summary = std::move(definition.summary);
  for (size_t i = 0; i < std::min(clauses.size(), kMostClauses); ++i) {
    hover.facts.push_back({std::string(clauses[i].role), std::move(clauses[i].text), true});
  }
  if (clauses.size() > kMostClauses) hover.facts.push_back({"and", concat(clauses.size() - kMostClauses, " more")});
}

}  // namespace

bool isDefinition(const Document& owner, const Operation& op) { return definitionBy(owner, op).has_value(); }

void describeDefinition(const Document& owner, const Operation& op, Hover& hover) {
  if (std::optional<Definition> definition = definitionBy(owner, op)) addToHover(std::move(*definition), hover);
}

std::vector<Hover> definitionsOf(Document& document) {
  constexpr size_t kMostDefinitions = 500;
  std::vector<Hover> definitions;
  const Document* owner = document.irdl();
  if (!owner) return definitions;
  for (const Operation* op : owner->ops()) {
    std::optional<Definition> definition = definitionBy(*owner, *op);
    if (!definition || definition->title.empty()) continue;
    Hover& hover = definitions.emplace_back(Hover{
        .range = owner->toText(sourceOf(*op).find(kSymbolName).value),
        .title = definition->title,
        .kind = std::string(definition->kind),
    });
    addToHover(std::move(*definition), hover);
    for (const Diagnostic& diagnostic : owner->rawDiagnostics().all()) {
      if (diagnostic.severity != Severity::Error || !sourceOf(*op).range.touches(diagnostic.range.begin)) continue;
      hover.note = "Its definition has an error, so it is not checked.";
      break;
    }
    if (definitions.size() == kMostDefinitions) break;
  }
  return definitions;
}

}  // namespace irpad
