#include "ops/function_checks.h"

#include "ops/value_list.h"

namespace irpad {
namespace {

void verifyAttributeList(OpVerifier& verifier, const Operation& function, std::string_view key, size_t count,
                         std::string_view noun) {
  const auto list = function.attribute<ArrayAttr>(key);
  if (!list) return;
  if (list.size() != count) {
    verifier.error("signature-attribute-count"_code, function, key)
        << "has " << counted(static_cast<int64_t>(count), noun) << ", but '" << key << "' has attributes for "
        << list.size();
    return;
  }
  for (size_t i = 0; i < count; ++i) {
    const auto dictionary = list.elements()[i].dyn_cast<DictionaryAttr>();
    if (!dictionary) continue;
    for (const NamedAttribute& entry : dictionary.entries()) {
      if (entry.name.value().find('.') != std::string_view::npos) continue;
      verifier.error("signature-attribute-prefix"_code, function, key)
          << "gives " << noun << " #" << i << " the attribute " << inQuotes(entry.name.value())
          << ", but only names with a dialect's prefix may stand there, such as "
          << inQuotes(concat("my.", entry.name.value()));
    }
  }
}

void reportUndefined(OpVerifier& verifier, const Operation& user, std::string_view key, std::string_view kind,
                     SymbolRefAttr reference, const Operation& table) {
  const Report report = verifier.error("undefined-symbol"_code, user, key)
                        << "refers to " << reference << ", but the '" << table.name()
                        << "' around it has no function of that name";
  // The search goes through every symbol, so only the first few errors get one.
  constexpr size_t kMostSearches = 100;
  if (verifier.diagnostics().errorCount() > kMostSearches || !reference.isFlat() || user.attribute(key) != reference)
    return;
  NearestName nearest(reference.root());
  for (const auto& [name, symbol] : verifier.symbols().symbolsIn(table)) {
    if (symbol->name() == kind) nearest.consider(name);
  }
  if (nearest.best().empty()) return;
  report.suggest(SymbolRefAttr::get(user.context(), nearest.best()).str(), sourceOf(user).find(key).value);
}

}  // namespace

SourceRange signatureRange(const Operation& function) {
  const SourceRange range = sourceOf(function).find(kFunctionType).value;
  return range.empty() ? nameRangeOf(function) : range;
}

void verifyFunctionAttributes(OpVerifier& verifier, const Operation& function) {
  const FunctionType type = functionType(function);
  if (!type) return;
  verifyAttributeList(verifier, function, kArgumentAttributes, type.inputs().size(), "argument");
  verifyAttributeList(verifier, function, kResultAttributes, type.results().size(), "result");
}

void verifyFunction(OpVerifier& verifier, const Operation& function) {
  verifyFunctionAttributes(verifier, function);
  const FunctionType type = functionType(function);
  const Block* entry = function.region(0).front();
  if (!type || !entry) return;
  verifySameTypes(verifier, "entry-arguments"_code, function,
                  {entry->arguments(), "argument", "the entry block", labelOf(*entry)},
                  {type.inputs(), "input", "the signature", signatureRange(function)});
}

void verifyReturn(OpVerifier& verifier, const Operation& op) {
  const Operation* function = op.parentOp();
  const FunctionType type = function ? functionType(*function) : FunctionType();
  if (!type) return;
  verifySameTypes(verifier, "return-mismatch"_code, op, {op.operands(), "operand"},
                  {type.results(), "result", "the function", signatureRange(*function)});
}

const Operation* resolveFunction(OpVerifier& verifier, const Operation& user, std::string_view key,
                                 std::string_view kind) {
  return resolveFunction(verifier, user, key, kind, user.attribute<SymbolRefAttr>(key));
}

const Operation* resolveFunction(OpVerifier& verifier, const Operation& user, std::string_view key,
                                 std::string_view kind, SymbolRefAttr reference) {
  const Operation* table = nearestSymbolTable(user);
  if (!reference || !table) return nullptr;
  const Operation* symbol = verifier.symbols().resolve(user, reference);
  if (!symbol) {
    reportUndefined(verifier, user, key, kind, reference, *table);
    return nullptr;
  }
  if (symbol->isBroken() || sourceOf(*symbol).isLoose) return nullptr;
  if (symbol->name() != kind) {
    return verifier.error("symbol-kind"_code, user, key).note(nameRangeOf(*symbol), "it is defined here")
           << "needs a '" << kind << "', but " << reference << " is a " << inQuotes(symbol->name());
  }
  return functionType(*symbol) ? symbol : nullptr;
}

}  // namespace irpad
