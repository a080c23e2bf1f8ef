#include "dialects/func/func_dialect.h"

#include "dialects/bufferization/models.h"
#include "formats/mlir/function_syntax.h"
#include "formats/mlir/syntax_slots.h"
#include "ops/builtin_constraints.h"
#include "ops/function_checks.h"
#include "ops/interfaces/control_flow.h"
#include "ops/interfaces/execution.h"
#include "ops/rewriting/rewriter.h"
#include "ops/value_list.h"

namespace irpad {
namespace {

using namespace constraints;
using enum AttributeDefinition::Presence;

constexpr std::string_view kFunc = "func.func";

constexpr Constraint kFunction{"a function", is<FunctionType>};

constexpr AttributeDefinition kArgumentList{kArgumentAttributes, &kDictionaryArrayAttr, Optional};
constexpr AttributeDefinition kResultList{kResultAttributes, &kDictionaryArrayAttr, Optional};
constexpr AttributeDefinition kNoInline{"no_inline", &kUnitAttr, Optional};

void verifyFunc(OpVerifier& verifier, const Operation& op) {
  verifyFunction(verifier, op);
  if (!op.region(0).empty() || symbolVisibility(op) != "public") return;
  const SourceRange name = sourceOf(op).find(kSymbolName).value;
  const SourceRange written = sourceOf(op).find(kSymbolVisibility).value;
  const Report report = verifier.error("public-declaration"_code, op, written.empty() ? name : written)
                        << "has no body, so it only declares a function, and a declaration cannot be public";
  if (sourceOf(op).isGeneric) return;
  report.fix("Make it private", {written.empty() ? name.begin : written.begin, name.begin}, "private ");
}

void verifyAgainstCallee(OpVerifier& verifier, const Operation& call, std::span<OpOperand> arguments, FunctionType type,
                         SourceRange place) {
  verifySameTypes(verifier, "call-mismatch"_code, call, {arguments, "argument"},
                  {type.inputs(), "input", "the callee", place});
  verifySameTypes(verifier, "call-mismatch"_code, call, {call.results(), "result"},
                  {type.results(), "result", "the callee", place});
}

void verifyCall(OpVerifier& verifier, const Operation& op) {
  if (const Operation* callee = resolveFunction(verifier, op, "callee", kFunc)) {
    verifyAgainstCallee(verifier, op, op.operands(), functionType(*callee), signatureRange(*callee));
  }
}

ControlFlow controlFlowOfCall(const Operation& op) {
  return {.bodies = {op.attribute<SymbolRefAttr>("callee")}, .arguments = op.operands(), .results = op.results()};
}

void verifyIndirectCall(OpVerifier& verifier, const Operation& op) {
  const Value& callee = op.operand(0);
  verifyAgainstCallee(verifier, op, operandGroup(op, 1), callee.type().cast<FunctionType>(), rangeOf(callee));
}

bool callDirectly(Operation& op, Rewriter& rewriter) {
  const Operation* constant = op.operand(0).definingOp();
  if (!constant || constant->name() != "func.constant") return false;
  return rewriter.replace(op, rewriter.create({.name = "func.call",
                                               .operands = valuesOf(operandGroup(op, 1)),
                                               .results = typesOf(op.results()),
                                               .attributes = {{"callee", constant->attribute("value")}}}));
}

constexpr RewritePattern kCallDirectly{
    .name = "call-directly",
    .summary = "Calls a function by its name where the value that is called is a constant.",
    .rewrite = callDirectly};
constexpr std::array kIndirectCallSimplifications{&kCallDirectly};

/// The callee's type, which has those of the arguments and results in it.
bool readCalleeType(OpParser& parser, SlotReader& slots) {
  const uint32_t begin = parser.position();
  const auto type = parser.parseType<FunctionType>("a function type");
  if (!type) return false;
  const SourceRange range = parser.rangeFrom(begin);
  slots.setTypes(0, std::array<Type, 1>{type}, range);
  slots.setTypes(1, type.inputs(), range);
  slots.setTypes(2, type.results(), range);
  return true;
}

constexpr CustomPart kCalleeType{"CalleeType", readCalleeType, [](OpPrinter& printer, const SlotValues& slots) {
                                   printer << slots.types(0).front();
                                 }};

void verifyConstant(OpVerifier& verifier, const Operation& op) {
  const Operation* function = resolveFunction(verifier, op, "value", kFunc);
  if (!function) return;
  const Type type = functionType(*function);
  if (type == op.result(0).type() || type.isPoisoned()) return;
  verifier.error("type-mismatch"_code, op, "value").note(signatureRange(*function), "the function is declared here")
      << "has type " << op.result(0).type() << ", but " << op.attribute("value") << " has type " << type;
}

void runIndirectCall(Activation& run) {
  if (run.turn() > 0) return run.give(run.takeYielded());
  const SymbolRefAttr callee = run.operand(0).function();
  if (!callee) return void(run.fail(RunFault::Unsupported) << "is given no function that it could call");
  run.enter(callee, run.take(run.op().operands().subspan(1)));
}

class FuncDialect final : public Dialect {
 public:
  FuncDialect() : Dialect("func", Coverage::Whole) {
    addOp({
        .name = kFunc,
        .summary = "Defines a named function, or with no body declares one that is defined elsewhere.",
        .traits = Trait::Function | Trait::Symbol | Trait::IsolatedFromAbove,
        .attributes = {{kSymbolName, &kStringAttr},
                       {kFunctionType, &kFunctionTypeAttr},
                       {kSymbolVisibility, &kStringAttr, Optional},
                       kArgumentList,
                       kResultList,
                       kNoInline},
        .regions = {{"body"}},
        .defaultDialect = "func",
        .read = readFunction,
        .write = writeFunction,
        .verify = verifyFunc,
        .bufferization = &bufferization::kFunction,
    });
    addOp({
        .name = "func.return",
        .summary = "Leaves the function, and hands its operands to the caller as the results.",
        .traits = Trait::Terminator | Trait::Pure,
        .operands = {{"operands", nullptr, Arity::Variadic}},
        .parents = {kFunc},
        .syntax = "attr-dict ($operands^ `:` type($operands))?",
        .verify = verifyReturn,
        .bufferization = &bufferization::kReturn,
    });
    addOp({
        .name = "func.call",
        .summary = "Calls a function of the same module by its name.",
        .operands = {{"operands", nullptr, Arity::Variadic}},
        .results = {{"results", nullptr, Arity::Variadic}},
        .attributes = {{"callee", &kFlatSymbolRefAttr}, kArgumentList, kResultList, kNoInline},
        .syntax = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, $results)",
        .verify = verifyCall,
        .controlFlow = controlFlowOfCall,
        .bufferization = &bufferization::kCall,
    });
    addOp({
        .name = "func.call_indirect",
        .summary = "Calls the function that its first operand holds.",
        .operands = {{"callee", &kFunction}, {"callee_operands", nullptr, Arity::Variadic}},
        .results = {{"results", nullptr, Arity::Variadic}},
        .attributes = {kArgumentList, kResultList},
        .syntax = "$callee `(` $callee_operands `)` attr-dict `:` "
                  "custom<CalleeType>(type($callee), type($callee_operands), type($results))",
        .customParts = {&kCalleeType},
        .verify = verifyIndirectCall,
        .execute = runIndirectCall,
        .simplifications = kIndirectCallSimplifications,
    });
    addOp({
        .name = "func.constant",
        .summary = "Makes a value of a named function, to be passed around or called indirectly.",
        .traits = Trait::Pure | Trait::Constant,
        .results = {{"result"}},
        .attributes = {{"value", &kFlatSymbolRefAttr}},
        .syntax = "attr-dict $value `:` type($result)",
        .verify = verifyConstant,
        .nameResults = [](const Operation& op, SetValueName setName) { setName(op.result(0), "f"); },
        .execute = [](Activation& run) { run.give(Datum(run.op().attribute<SymbolRefAttr>("value"))); },
    });
  }

  History history() const override { return {.wasStandard = true}; }
};

}  // namespace

std::unique_ptr<Dialect> createFuncDialect() { return std::make_unique<FuncDialect>(); }

}  // namespace irpad
