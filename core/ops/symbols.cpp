#include "ops/symbols.h"

#include <algorithm>

#include "source/source_map.h"

namespace irpad {
namespace {

/// An op that has values to do with, as a loop or a function has, is no module.
bool mayBeSymbolTable(const Operation& op) {
  if (!sourceOf(op).isLoose) return !op.dialect() && op.regions().size() == 1;
  return op.regions().size() == 1 && op.operands().empty() && op.results().empty() &&
         (op.region(0).empty() || op.region(0).front()->arguments().empty());
}

/// Loose reading takes `@name` for a definition, though in an op with no body it may be a reference.
bool mayOnlyReferToSymbol(const Operation& op) { return sourceOf(op).isLoose && op.regions().empty(); }

}  // namespace

StringAttr symbolName(const Operation& op) { return op.attribute<StringAttr>(kSymbolName); }

std::string_view symbolVisibility(const Operation& op) {
  const auto visibility = op.attribute<StringAttr>(kSymbolVisibility);
  return visibility ? visibility.value() : "public";
}

const Operation* nearestSymbolTable(const Operation& op) {
  for (const Operation* outer = &op; outer; outer = outer->parentOp()) {
    if (outer->hasTrait(Trait::SymbolTable)) return sourceOf(*outer).isPartial ? nullptr : outer;
    if (mayBeSymbolTable(*outer)) return nullptr;
  }
  return nullptr;
}

const SymbolTables::Table& SymbolTables::symbolsIn(const Operation& tableOp) {
  const auto [entry, isNew] = tables_.try_emplace(&tableOp);
  if (isNew && !tableOp.regions().empty()) {
    for (const Block& block : tableOp.region(0).blocks()) {
      if (block.isEntry())
        entry->second.reserve(std::count_if(block.operations().begin(), block.operations().end(), symbolName));
      for (Operation& op : block.operations()) {
        const StringAttr name = symbolName(op);
        if (!name) continue;
        Operation*& symbol = entry->second[name.value()];
        if (!symbol || (mayOnlyReferToSymbol(*symbol) && !mayOnlyReferToSymbol(op))) symbol = &op;
      }
    }
  }
  return entry->second;
}

Operation* SymbolTables::resolve(const Operation& user, SymbolRefAttr reference) {
  const auto find = [&](const Operation* tableOp, std::string_view name) -> Operation* {
    if (!tableOp || !(tableOp->hasTrait(Trait::SymbolTable) || sourceOf(*tableOp).isLoose)) return nullptr;
    const Table& table = symbolsIn(*tableOp);
    const auto found = table.find(name);
    return found == table.end() ? nullptr : found->second;
  };
  Operation* symbol = find(nearestSymbolTable(user), reference.root());
  for (const std::string_view name : reference.nested()) symbol = find(symbol, name);
  return symbol;
}

}  // namespace irpad
