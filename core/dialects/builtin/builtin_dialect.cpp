#include "dialects/builtin/builtin_dialect.h"

#include "formats/mlir/short_forms.h"
#include "ops/builtin_constraints.h"
#include "ops/verifier.h"

namespace irpad {
namespace {

void verifyModuleOp(OpVerifier& verifier, const Operation& op) {
  const DictionarySource written = sourceOf(op).attributes;
  for (const AttributeSource& entry : written.entries) {
    const std::string_view key = entry.name.value();
    if (key.find('.') != std::string_view::npos || op.definition()->findAttribute(key)) continue;
    verifier.error("module-attribute"_code, op, entry.entry.shifted(written.range.begin))
        << "takes only attributes whose key starts with a dialect's name and a dot, but has " << inQuotes(key);
  }
}

class BuiltinDialect : public Dialect {
 public:
  BuiltinDialect() : Dialect("builtin", Coverage::Whole) {
    constexpr auto kOptional = AttributeDefinition::Presence::Optional;
    addOp({
        .name = "builtin.module",
        .summary = "Holds functions and other symbols. A file that is not one module is wrapped in one.",
        .traits = Trait::IsolatedFromAbove | Trait::SymbolTable | Trait::OptionalSymbol | Trait::NoTerminator |
                  Trait::NoRegionArguments | Trait::SingleBlock | Trait::GraphRegions,
        .attributes = {{kSymbolName, &constraints::kBareSymbol, kOptional},
                       {kSymbolVisibility, &constraints::kStringAttr, kOptional}},
        .regions = {{.name = "body", .minBlocks = 1, .maxBlocks = 1}},
        .defaultDialect = "builtin",
        .syntax = "($sym_name^)? attr-dict-with-keyword $body",
        .verify = verifyModuleOp,
    });
    addOp({
        .name = "builtin.unrealized_conversion_cast",
        .summary = "Stands for a change of type that a later pass is to carry out or cancel.",
        .traits = Trait::Pure,
        .operands = {{.name = "inputs", .arity = Arity::Variadic}},
        .results = {{.name = "outputs", .arity = Arity::Variadic}},
        .syntax = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
        .verify =
            [](OpVerifier& verifier, const Operation& op) {
              if (op.results().empty()) verifier.error("result-count"_code, op) << "needs at least 1 result, but has 0";
            },
    });
  }
};

}  // namespace

std::unique_ptr<Dialect> createBuiltinDialect() { return std::make_unique<BuiltinDialect>(); }

}  // namespace irpad
