#include "formats/loose/kept_text.h"
#include "ops/rewriting/effects.h"
#include "ops/symbols.h"
#include "passes/general_passes.h"
#include "source/source_map.h"

namespace irpad {
namespace {

bool definesSymbol(const Operation& op) { return op.hasTrait(Trait::Symbol | Trait::OptionalSymbol) && symbolName(op); }
bool isPrivateSymbol(const Operation& op) { return symbolVisibility(op) == "private"; }

class SymbolLiveness {
 public:
  /// `file` may be null.
  SymbolLiveness(std::string_view text, const WrittenFile* file) : text_(text), file_(file) {
    if (file) aliasIndices_ = file->indexAliases(text);
  }

  bool isLive(const Operation& symbol) const { return live_.contains(&symbol); }

  /// `isHidden` if nothing outside the IR at hand can name the table's nested symbols.
  void analyseTable(const Operation& table, bool isHidden) {
    std::vector<const Operation*> pending;
    forEachChildOp(table, [&](const Operation& op) {
      if (!definesSymbol(op)) return pending.push_back(&op);
      const bool mayGo = isPrivateSymbol(op) || (isHidden && symbolVisibility(op) != "public");
      if (!mayGo) keep(op, pending);
    });
    while (!pending.empty()) {
      const Operation& op = *pending.back();
      pending.pop_back();
      if (op.hasTrait(Trait::SymbolTable)) {
        analyseTable(op, isHidden || !definesSymbol(op) || isPrivateSymbol(op));
      } else {
        forEachChildOp(op, [&](const Operation& child) {
          if (!child.regions().empty()) pending.push_back(&child);
        });
      }
      const Operation& scope = *op.parentOp();
      if (scope.hasTrait(Trait::SymbolTable)) followReferences(op, scope, pending);
    }
  }

 private:
  void keep(const Operation& symbol, std::vector<const Operation*>& pending) {
    if (live_.insert(&symbol).second) pending.push_back(&symbol);
  }

  /// Those of `op` and of the ops in it, down to any other table. An unknown op might be a table too, but to look
  /// through it can only keep more.
  void followReferences(const Operation& op, const Operation& scope, std::vector<const Operation*>& pending) {
    std::vector<Handle> parts{op.properties(), op.attributes()};
    for (const Value& result : op.results()) parts.push_back(result.type());
    for (const Region* region : op.regions()) {
      for (const Block& block : region->blocks()) {
        for (const BlockArgument* argument : block.arguments()) parts.push_back(argument->type());
      }
    }
    if (sourceOf(op).isLoose) followText(sourceOf(op).range.of(text_), scope, parts, pending);
    while (!parts.empty()) {
      const Handle part = parts.back();
      parts.pop_back();
      if (!part || !followed_.insert({part.asOpaquePointer(), &scope}).second) continue;
      if (part.isa<SymbolRefAttr>()) follow(part.cast<SymbolRefAttr>(), scope, pending);
      followText(std::string(keptTextOf(part)), scope, parts, pending);
      part.forEachChild([&](Handle child) { parts.push_back(child); });
    }
    if (op.hasTrait(Trait::SymbolTable)) return;
    forEachChildOp(op, [&](const Operation& child) { followReferences(child, scope, pending); });
  }

  Operation* find(const Operation& table, std::string_view name) {
    if (!table.hasTrait(Trait::SymbolTable)) return nullptr;
    const SymbolTables::Table& symbols = tables_.symbolsIn(table);
    const auto found = symbols.find(name);
    return found == symbols.end() ? nullptr : found->second;
  }

  /// `@a::@b` keeps both, or neither if it leads nowhere.
  void follow(SymbolRefAttr reference, const Operation& scope, std::vector<const Operation*>& pending) {
    std::vector<const Operation*> path{find(scope, reference.root())};
    for (const std::string_view name : reference.nested())
      path.push_back(path.back() ? find(*path.back(), name) : nullptr);
    if (!path.back()) return;
    for (const Operation* symbol : path) keep(*symbol, pending);
  }

  /// Text that is kept as written keeps each symbol that it names, and all that is inside such a symbol. What its
  /// aliases stand for is added to `parts`.
  void followText(std::string_view text, const Operation& scope, std::vector<Handle>& parts,
                  std::vector<const Operation*>& pending) {
    forEachWrittenName(text, [&](std::string_view name) {
      if (!name.starts_with('@')) {
        const auto alias = aliasIndices_.find(name);
        if (alias != aliasIndices_.end()) parts.push_back(file_->aliases[alias->second].handle);
        return;
      }
      const auto reference = SymbolRefAttr::parse(scope.context(), name);
      Operation* symbol = reference ? find(scope, reference.root()) : nullptr;
      if (!symbol || !keptWhole_.insert(symbol).second) return;
      symbol->walk([&](const Operation& inner) {
        if (symbolName(inner)) keep(inner, pending);
      });
    });
  }

  std::string_view text_;
  const WrittenFile* file_;
  HashMap<std::string_view, size_t> aliasIndices_;
  SymbolTables tables_;
  HashSet<const Operation*> live_;
  HashSet<const Operation*> keptWhole_;
  /// Types and attributes, each with the table that its references were looked up in.
  HashSet<std::pair<const void*, const Operation*>> followed_;
};

constexpr RewritePattern kEraseSymbol{"erase-symbol", "Erases a private symbol that nothing live refers to."};

void eraseDeadSymbols(Operation& root, const PassRun& run) {
  if (!root.hasTrait(Trait::SymbolTable)) {
    if (!root.parentOp()) return;  // a syntax that has no symbols
    run.diagnostics.error("symbol-dce-scope"_code, nameRangeOf(root))
        << "'symbol-dce' runs on a symbol table such as a module, but the pipeline gives it " << inQuotes(root.name());
    return;
  }
  if (sourceOf(root).isPartial) return;  // what is not shown may refer to any of it
  SymbolLiveness liveness(run.text, SourceMap::of(root.context()).writtenFile);
  liveness.analyseTable(root, !root.parentOp() || !definesSymbol(root) || isPrivateSymbol(root));

  std::vector<Operation*> dead;
  root.walk([&](Operation& op) {
    const bool isInTable = &op != &root && op.parentOp()->hasTrait(Trait::SymbolTable);
    if (isInTable && definesSymbol(op) && !liveness.isLive(op)) dead.push_back(&op);
  });
  for (Operation* op : dead) {
    if (run.rewriter.isErased(*op)) continue;
    run.rewriter.begin(kEraseSymbol, *op);
    run.rewriter.erase(*op);
  }
}

}  // namespace

constinit const Pass kSymbolDcePass{
    "symbol-dce", "Removes the private functions and other symbols that nothing live refers to.", {}, eraseDeadSymbols};

}  // namespace irpad
