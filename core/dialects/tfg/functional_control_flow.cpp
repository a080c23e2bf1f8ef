#include "dialects/tf_type/attributes.h"
#include "dialects/tf_type/constraints.h"
#include "dialects/tf_type/types.h"
#include "dialects/tfg/definitions.h"
#include "dialects/tfg/node.h"
#include "dialects/tfg/node_syntax.h"
#include "ops/builtin_constraints.h"
#include "ops/function_checks.h"
#include "ops/value_list.h"

namespace irpad::tfg {
namespace {

using namespace constraints;
using enum AttributeDefinition::Presence;

constexpr Constraint kCondition = orOpaque<tf_type::kI1Tensor>;
constexpr Constraint kCounter = orOpaque<tf_type::kI32Tensor>;
constexpr Constraint kArgument{"a tensor or a control value",
                               is<TensorType, tf_type::OpaqueTensorType, tf_type::ControlType>};
constexpr Constraint kTypes = arrayOf<kTypeAttr>;

/// `results` are what the function must give.
void verifySignature(OpVerifier& verifier, const Operation& op, Attribute callee, std::span<OpOperand> arguments,
                     const ValueList& results) {
  const Operation* function = findFunction(verifier, op, callee.cast<tf_type::FuncAttr>().name());
  if (!function) return;
  const ListRule rule{isGeneric(*function) ? ListRule::anyTypes : tf_type::areCastCompatible};
  const std::string name = concat('@', symbolName(*function).value());
  const std::vector<Type> inputs = dataInputs(*function);
  const SourceRange place = signatureRange(*function);
  verifySameTypes(verifier, "tf-control-flow-types"_code, op, {arguments, "argument"},
                  {std::span(inputs), "input", name, place}, rule);
  verifySameTypes(verifier, "tf-control-flow-types"_code, op, results,
                  {functionType(*function).results(), "result", name, place}, rule);
}

/// The attribute `key`, if it is there, lists the data type of each of `values`.
void verifyTypeList(OpVerifier& verifier, const Operation& op, std::string_view key, const ValueList& values) {
  const auto list = op.attribute<ArrayAttr>(key);
  if (!list) return;
  if (list.size() != values.size) {
    verifier.error("tf-list-length"_code, op, key) << "has " << counted(values.size, values.noun) << ", but "
                                                   << inQuotes(key) << " has " << counted(list.size(), "type");
    return;
  }
  for (size_t i = 0; i < values.size; ++i) {
    const Type stated = list.elements()[i].cast<TypeAttr>().value();
    const Type type = values[i].type;
    if (!type.isa<TensorType>() || tf_type::areCastCompatible(elementTypeOrSelf(type), stated)) continue;
    verifier.error("type-mismatch"_code, op, key).note(values[i].range, concat("this ", values.noun))
        << "has " << stated << " in " << inQuotes(key) << ", but " << values.noun << " #" << i << " is " << type;
  }
}

/// The parts of an op that are given to its functions or come from them.
struct Call {
  /// `fixed` operands steer the op itself.
  Call(const Operation& op, size_t fixed)
      : arguments(dataOperands(op).subspan(fixed)), results(dataResults(op), "result") {}

  void verifyTypeLists(OpVerifier& verifier, const Operation& op, std::string_view in, std::string_view out) const {
    verifyTypeList(verifier, op, in, {arguments, "argument"});
    verifyTypeList(verifier, op, out, results);
  }

  std::span<OpOperand> arguments;
  ValueList results;
};

void verifyIf(OpVerifier& verifier, const Operation& op) {
  const Call call(op, 1);
  verifySignature(verifier, op, op.attribute("then_branch"), call.arguments, call.results);
  verifySignature(verifier, op, op.attribute("else_branch"), call.arguments, call.results);
  call.verifyTypeLists(verifier, op, "Tin", "Tout");
}

void verifyCase(OpVerifier& verifier, const Operation& op) {
  const Call call(op, 1);
  for (const Attribute branch : op.attribute<ArrayAttr>("branches").elements()) {
    verifySignature(verifier, op, branch, call.arguments, call.results);
  }
  call.verifyTypeLists(verifier, op, "Tin", "Tout");
}

void verifyWhile(OpVerifier& verifier, const Operation& op) {
  const Call call(op, 0);
  const Type boolean = UnrankedTensorType::get(op.context(), IntegerType::get(op.context(), 1));
  verifySignature(verifier, op, op.attribute("cond"), call.arguments,
                  {std::span(&boolean, 1), "result", "a loop's condition"});
  verifySignature(verifier, op, op.attribute("body"), call.arguments, call.results);
  call.verifyTypeLists(verifier, op, "T", "T");
}

void verifyFor(OpVerifier& verifier, const Operation& op) {
  const Call call(op, 3);
  // The body takes the counter first, and the step stands in for it here.
  verifySignature(verifier, op, op.attribute("body"), dataOperands(op).subspan(2), call.results);
  call.verifyTypeLists(verifier, op, "T", "T");
}

void nameResults(const Operation& op, SetValueName setName) {
  if (op.results().size() > 1) setName(op.result(0), "outs");
  setName(op.results().back(), "ctl");
}

}  // namespace

void checkCall(OpVerifier& verifier, const Operation& op, SymbolRefAttr name) {
  const Operation* function = findFunction(verifier, op, name);
  // In a generic function one value may stand for several.
  if (!function || isGeneric(*function) || (op.parentOp() && isGeneric(*op.parentOp()))) return;
  constexpr ListRule kRule{tf_type::haveSameDataType, Severity::Warning};
  const std::vector<Type> inputs = dataInputs(*function);
  const SourceRange place = signatureRange(*function);
  verifySameTypes(verifier, "call-mismatch"_code, op, {dataOperands(op), "argument"},
                  {std::span(inputs), "input", "the callee", place}, kRule);
  verifySameTypes(verifier, "call-mismatch"_code, op, {dataResults(op), "result"},
                  {functionType(*function).results(), "result", "the callee", place}, kRule);
}

void defineFunctionalControlFlow(AddOp addOp) {
  using tf_type::kFuncAttr;
  const ValueDefinition arguments{"args", &kArgument, Arity::Variadic};
  const AttributeDefinition shapes{"output_shapes", &arrayOf<tf_type::kShapeAttr>, Optional};

  const auto add = [&](std::initializer_list<std::string_view> names, OpDefinition definition) {
    useNodeSyntax(definition);
    definition.results = {{"outs", &orOpaque<kTensor>, Arity::Variadic}, {"ctl", &kControl}};
    definition.nameResults = nameResults;
    for (const std::string_view name : names) {
      definition.name = name;
      addOp(definition);
    }
  };
  add({"tfg.If", "tfg.StatelessIf", "tfg.StatefulIf"},
      {.summary = "Calls one of two functions with its arguments, as its condition says.",
       .operands = {{"cond", &kCondition}, arguments},
       .attributes = {{"then_branch", &kFuncAttr},
                      {"else_branch", &kFuncAttr},
                      {"Tcond", &kTypeAttr, Optional},
                      {"Tin", &kTypes, Optional},
                      {"Tout", &kTypes, Optional},
                      shapes},
       .verify = verifyIf});
  add({"tfg.Case", "tfg.StatelessCase", "tfg.StatefulCase"},
      {.summary = "Calls the function that its index picks, or the last if the index is out of range.",
       .operands = {{"branch_index", &kCounter}, arguments},
       .attributes =
           {{"branches", &arrayOf<kFuncAttr>}, {"Tin", &kTypes, Optional}, {"Tout", &kTypes, Optional}, shapes},
       .verify = verifyCase});
  add({"tfg.While", "tfg.StatelessWhile", "tfg.StatefulWhile"},
      {.summary = "Passes its arguments through the function 'body' for as long as the function 'cond' holds of them.",
       .operands = {arguments},
       .attributes = {{"cond", &kFuncAttr},
                      {"body", &kFuncAttr},
                      {"parallel_iterations", &kI64Attr},
                      {"T", &kTypes, Optional},
                      shapes},
       .verify = verifyWhile});
  add({"tfg.For"}, {.summary = "Passes its arguments through the function 'body' once for each value of a counter.",
                    .operands = {{"start", &kCounter}, {"limit", &kCounter}, {"delta", &kCounter}, arguments},
                    .attributes = {{"body", &kFuncAttr}, {"T", &kTypes, Optional}},
                    .verify = verifyFor});
}

}  // namespace irpad::tfg
