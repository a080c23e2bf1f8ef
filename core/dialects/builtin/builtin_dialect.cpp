#include "dialects/builtin/builtin_dialect.h"

#include "builtin/constraints.h"
#include "ir/verifier.h"
#include "text/op_parser.h"
#include "text/op_printer.h"

namespace irpad {
namespace {

/// module ::= `module` symbol-name? (`attributes` dictionary)? region
bool readModuleOp(OpParser& parser, OperationState& state) {
  if (parser.at(TokenKind::AtIdentifier)) {
    const SourceRange range = parser.token().range;
    const auto name = StringAttr::get(parser.context(), parser.stringValue(parser.token()));
    parser.advance();
    if (!parser.addAttribute(state, kSymbolName, name, range)) return false;
  }
  if (!parser.parseOptionalAttributesWithKeyword(state)) return false;
  Region* body = parser.parseRegion(state);
  if (body && body->empty()) body->append(Block::create(parser.context()));
  return body != nullptr;
}

void writeModuleOp(OpPrinter& printer, const Operation& op) {
  if (const StringAttr name = symbolName(op)) {
    printer << ' ';
    printer.printSymbolName(name.value());
  }
  printer.printOptionalAttributes(op.allAttributes(), {kSymbolName}, /*withKeyword=*/true);
  printer << ' ';
  printer.printRegion(op.region(0), {});
}

void verifyModuleOp(OpVerifier& verifier, const Operation& op) {
  const DictionarySource written = op.source().attributes;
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
        .attributes = {{kSymbolName, &constraints::kStringAttr, kOptional},
                       {kSymbolVisibility, &constraints::kStringAttr, kOptional}},
        .regions = {{.name = "body", .minBlocks = 1, .maxBlocks = 1}},
        .defaultDialect = "builtin",
        .read = readModuleOp,
        .write = writeModuleOp,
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
