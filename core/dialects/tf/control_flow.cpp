#include "dialects/tf/control_flow.h"

#include "builtin/numbers.h"
#include "dialects/tf_type/types.h"
#include "formats/mlir/reader.h"
#include "ops/dialect.h"
#include "ops/function_checks.h"
#include "ops/value_list.h"

namespace irpad::tf {
namespace {

constexpr std::string_view kFunc = "func.func";
constexpr std::string_view kYield = "tf.Yield";

bool verifyCompatible(OpVerifier& verifier, const Operation& op, const ValueList& found, const ValueList& expected) {
  return verifySameTypes(verifier, "tf-control-flow-types"_code, op, found, expected, {tf_type::areCastCompatible});
}

ValueList inputsOf(const Operation& function, std::string_view owner) {
  return {functionType(function).inputs(), "input", owner, signatureRange(function)};
}

ValueList resultsOf(const Operation& function, std::string_view owner) {
  return {functionType(function).results(), "result", owner, signatureRange(function)};
}

const Operation& yieldOf(const Operation& op, size_t region) { return *op.region(region).front()->back(); }

/// TensorFlow counts a call's arguments, and leaves their types to the runtime.
void verifyCall(OpVerifier& verifier, const Operation& op) {
  const Operation* callee = resolveFunction(verifier, op, "f", kFunc);
  if (!callee) return;
  const ValueList arguments(operandGroup(op, 0), "argument");
  const ValueList inputs = inputsOf(*callee, "the callee");
  if (!verifySameTypes(verifier, "call-mismatch"_code, op, arguments, inputs, {ListRule::anyTypes})) return;
  verifySameTypes(verifier, "call-mismatch"_code, op, {op.results(), "result"}, resultsOf(*callee, "the callee"),
                  {ListRule::anyTypes, Severity::Warning});
}

void verifyBatchFunction(OpVerifier& verifier, const Operation& op) { resolveFunction(verifier, op, "f", kFunc); }

void verifyXlaCallModule(OpVerifier& verifier, const Operation& op) {
  const auto list = op.attribute<ArrayAttr>("function_list");
  if (!list) return;
  for (const Attribute name : list.elements())
    resolveFunction(verifier, op, "function_list", kFunc, name.cast<SymbolRefAttr>());
}

/// The function `key` combines two elements.
const Operation* verifyCombiner(OpVerifier& verifier, const Operation& op, std::string_view key) {
  const Operation* function = resolveFunction(verifier, op, key, kFunc);
  const size_t count = function ? functionType(*function).inputs().size() : 2;
  if (count == 2) return function;
  return verifier.error("call-mismatch"_code, op, key).note(signatureRange(*function), "the function")
         << "calls " << op.attribute(key) << " with 2 elements, but it has " << counted(count, "input");
}

void verifyReduceWindow(OpVerifier& verifier, const Operation& op) { verifyCombiner(verifier, op, "computation"); }

void verifySelectAndScatter(OpVerifier& verifier, const Operation& op) {
  verifyCombiner(verifier, op, "scatter");
  const Operation* select = verifyCombiner(verifier, op, "select");
  if (!select || functionType(*select).isPoisoned()) return;
  const auto results = functionType(*select).results();
  if (results.size() == 1 && isSignlessInteger(elementTypeOrSelf(results[0]), 1)) return;
  verifier.error("call-mismatch"_code, op, "select").note(signatureRange(*select), "the function")
      << "needs " << op.attribute("select") << " to give one boolean, but its type is " << functionType(*select);
}

/// The function `key` becomes a region of XLA's op.
void verifyOneBlock(OpVerifier& verifier, const Operation& op, std::string_view key) {
  const Operation* function = resolveFunction(verifier, op, key, kFunc);
  if (!function || function->region(0).hasOneBlock()) return;
  verifier.error("call-mismatch"_code, op, key).note(signatureRange(*function), "the function")
      << "needs " << op.attribute(key) << " to have a body of one block";
}

void verifyVariadicReduce(OpVerifier& verifier, const Operation& op) {
  const size_t inputs = operandGroup(op, 0).size();
  if (inputs == 0 || inputs != operandGroup(op, 1).size()) {
    verifier.error("operand-count"_code, op) << "needs at least 1 input and an initial value for each, but has "
                                             << inputs << " and " << operandGroup(op, 1).size();
  }
  verifyOneBlock(verifier, op, "reducer");
}

void verifyVariadicSort(OpVerifier& verifier, const Operation& op) { verifyOneBlock(verifier, op, "comparator"); }

/// The op carries its callee as text: a module with a function called `host_func`.
void verifyHostCompute(OpVerifier& verifier, const Operation& op) {
  constexpr std::string_view kKey = "host_mlir_module";
  const SourceText text{std::string(stringValue(op.attribute(kKey)))};
  if (text.text().empty()) return;
  Context context(dialectsOf(op.context()));
  Diagnostics diagnostics;
  const Operation& module = readModule(context, text, diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity != Severity::Error) continue;
    verifier.error("attribute-constraint"_code, op, kKey)
        << "needs " << inQuotes(kKey) << " to be the text of a module, but on its line "
        << text.line(diagnostic.range.begin) << ": " << diagnostic.message;
    return;
  }
  SymbolTables symbols;
  const Operation* function = symbols.resolve(module, SymbolRefAttr::get(context, "host_func"));
  const FunctionType type = function ? functionType(*function) : FunctionType();
  if (!type) {
    verifier.error("undefined-symbol"_code, op, kKey) << "needs a function @host_func in " << inQuotes(kKey);
  } else if (type.inputs().size() != op.operands().size() || type.results().size() != op.results().size()) {
    verifier.error("call-mismatch"_code, op, kKey)
        << "has " << counted(op.operands().size(), "operand") << " and " << counted(op.results().size(), "result")
        << ", but its @host_func has the type " << type;
  }
}

/// Each branch must fit the op, and since one value is given to them all, their inputs must fit each other.
void verifyBranches(OpVerifier& verifier, const Operation& op, std::span<const Operation* const> branches) {
  const Operation* previous = nullptr;
  std::string previousName;
  for (const Operation* branch : branches) {
    if (!branch) continue;
    const std::string name = concat('@', symbolName(*branch).value());
    verifyCompatible(verifier, op, {op.results(), "result"}, resultsOf(*branch, name));
    if (!verifyCompatible(verifier, op, {operandGroup(op, 1), "argument"}, inputsOf(*branch, name))) continue;
    if (previous) verifyCompatible(verifier, op, inputsOf(*branch, name), inputsOf(*previous, previousName));
    previous = branch;
    previousName = name;
  }
}

void verifyIf(OpVerifier& verifier, const Operation& op) {
  const std::array branches{resolveFunction(verifier, op, "then_branch", kFunc),
                            resolveFunction(verifier, op, "else_branch", kFunc)};
  verifyBranches(verifier, op, branches);
}

void verifyBranchIndex(OpVerifier& verifier, const Operation& op) {
  const auto type = op.operand(0).type().cast<TensorType>();
  if (type.rank() == 0) return;
  verifier.error("operand-type"_code, op, rangeOf(op.operands()[0]))
      << "needs a scalar to choose its branch, but has " << type;
}

void verifyCase(OpVerifier& verifier, const Operation& op) {
  verifyBranchIndex(verifier, op);
  std::vector<const Operation*> branches;
  for (const Attribute name : op.attribute<ArrayAttr>("branches").elements()) {
    branches.push_back(resolveFunction(verifier, op, "branches", kFunc, name.cast<SymbolRefAttr>()));
  }
  verifyBranches(verifier, op, branches);
}

void verifyBranchRegions(OpVerifier& verifier, const Operation& op) {
  for (size_t i = 0; i < op.regions().size(); ++i) {
    const Operation& yield = yieldOf(op, i);
    const std::string owner = concat("the yield of region #", i);
    verifyCompatible(verifier, op, {op.results(), "result"}, {yield.operands(), "operand", owner, nameRangeOf(yield)});
  }
}

void verifyCaseRegion(OpVerifier& verifier, const Operation& op) {
  if (op.regions().empty()) verifier.error("region-count"_code, op) << "needs at least 1 region, but has 0";
  verifyBranchIndex(verifier, op);
  verifyBranchRegions(verifier, op);
}

/// A value goes round through all these lists. Only the first trip's operands need not fit what the body yields.
void verifyLoopTypes(OpVerifier& verifier, const Operation& op, const ValueList& conditionInputs,
                     const ValueList& bodyInputs, const ValueList& bodyResults) {
  const ValueList operands(op.operands(), "operand");
  const ValueList results(op.results(), "result");
  const auto fit = [&](const ValueList& a, const ValueList& b) { return verifyCompatible(verifier, op, a, b); };
  if (!op.attribute("shape_invariant") && !fit(operands, results)) return;
  if (!fit(operands, conditionInputs) || !fit(operands, bodyInputs)) return;
  if (!fit(results, bodyResults) || !fit(results, conditionInputs) || !fit(results, bodyInputs)) return;
  if (fit(bodyResults, conditionInputs) && fit(bodyResults, bodyInputs)) fit(conditionInputs, bodyInputs);
}

void verifyWhile(OpVerifier& verifier, const Operation& op) {
  const Operation* condition = resolveFunction(verifier, op, "cond", kFunc);
  const Operation* body = resolveFunction(verifier, op, "body", kFunc);
  if (!condition || !body) return;
  if (const size_t count = functionType(*condition).results().size(); count != 1) {
    (verifier.error("tf-loop-condition"_code, op, "cond") << "needs a condition with 1 result, but it has " << count)
        .note(signatureRange(*condition), "the condition");
  }
  verifyLoopTypes(verifier, op, inputsOf(*condition, "the condition"), inputsOf(*body, "the body"),
                  resultsOf(*body, "the body"));
}

void verifyConditionRegion(OpVerifier& verifier, const Operation& op) {
  const Operation& yield = yieldOf(op, 0);
  const auto report = [&] {
    return verifier.error("tf-loop-condition"_code, op).note(nameRangeOf(yield), "its yield");
  };
  if (yield.operands().empty()) {
    report() << "needs its condition to yield a 'tensor<i1>', but it yields nothing";
    return;
  }
  const Type type = yield.operand(0).type();
  const auto tensor = type.dyn_cast<RankedTensorType>();
  if (!type.isPoisoned() && (!tensor || tensor.rank() != 0 || !isSignlessInteger(tensor.elementType(), 1))) {
    report() << "needs its condition to yield a 'tensor<i1>', but it yields " << type;
  }
  const auto rest = yield.operands().subspan(1);
  const auto arguments = yield.block()->arguments();
  const auto isSame = [](const OpOperand& operand, const Value* argument) {
    return &operand.get() == argument || operand.get().isUndefined();
  };
  if (!rest.empty() && !std::equal(rest.begin(), rest.end(), arguments.begin(), arguments.end(), isSame)) {
    report() << "needs its condition to yield, after the boolean, either nothing or all its arguments in order";
  }
}

void verifyWhileRegion(OpVerifier& verifier, const Operation& op) {
  verifyConditionRegion(verifier, op);
  const Block& condition = *op.region(0).front();
  const Block& body = *op.region(1).front();
  verifyLoopTypes(verifier, op, {condition.arguments(), "argument", "the condition", labelOf(condition)},
                  {body.arguments(), "argument", "the body", labelOf(body)},
                  {body.back()->operands(), "operand", "the body's yield", nameRangeOf(*body.back())});
}

constexpr std::pair<std::string_view, OpCheck> kChecks[] = {
    {"tf.BatchFunction", verifyBatchFunction},
    {"tf.Case", verifyCase},
    {"tf.CaseRegion", verifyCaseRegion},
    {"tf.If", verifyIf},
    {"tf.IfRegion", verifyBranchRegions},
    {"tf.LegacyCall", verifyCall},
    {"tf.PartitionedCall", verifyCall},
    {"tf.StatefulPartitionedCall", verifyCall},
    {"tf.TPUPartitionedCall", verifyCall},
    {"tf.While", verifyWhile},
    {"tf.WhileRegion", verifyWhileRegion},
    {"tf.XlaCallModule", verifyXlaCallModule},
    {"tf.XlaReduceWindow", verifyReduceWindow},
    {"tf.XlaSelectAndScatter", verifySelectAndScatter},
    {"tf.XlaVariadicReduceV2", verifyVariadicReduce},
    {"tf.XlaVariadicSort", verifyVariadicSort},
    {"tf._XlaHostComputeMlir", verifyHostCompute},
};

void addRegions(OpDefinition& op, std::initializer_list<std::string_view> names, Arity arity, Trait traits) {
  for (const std::string_view name : names) op.regions.push_back({name, arity, 1, 1});
  op.traits = op.traits | Trait::SingleBlock | traits;
  op.terminator = kYield;
}

}  // namespace

void addControlFlow(OpDefinition& op) {
  for (const auto& [name, verify] : kChecks) {
    if (name == op.name) op.checks.push_back(verify);
  }
  if (op.name == "tf.IfRegion") addRegions(op, {"then_branch", "else_branch"}, Arity::One, Trait::NoRegionArguments);
  if (op.name == "tf.CaseRegion") addRegions(op, {"branches"}, Arity::Variadic, Trait::NoRegionArguments);
  if (op.name == "tf.WhileRegion") addRegions(op, {"cond", "body"}, Arity::One, Trait::None);
  if (op.name == "tf.GeneratorDatasetRegion") addRegions(op, {"init", "next", "finalize"}, Arity::One, Trait::None);
  if (op.name != kYield) return;
  op.summary = "Ends a region, and hands its operands to the op around it.";
  op.traits = op.traits | Trait::Terminator | Trait::YieldsResults;
  op.operands = {{"operands", nullptr, Arity::Variadic}};
  op.parents = {"tf.IfRegion", "tf.CaseRegion", "tf.WhileRegion", "tf.GeneratorDatasetRegion"};
}

}  // namespace irpad::tf
