// The table of kernels, and the ops that pass values on or keep them in variables.

#include "dialects/tf/kernels.h"

#include "dialects/tf_type/types.h"
#include "ops/interfaces/execution.h"
#include "support/words.h"

namespace irpad::tf {
namespace {

/// Handles of one name are one variable, for which the first of them stands.
const Operation& firstHandleLike(Activation& run) {
  const Operation& op = run.op();
  const Operation* first = stringValue(op.attribute("shared_name")).empty() ? &op : nullptr;
  int64_t visited = 0;
  outermostAround(op).walk([&](const Operation& other) {
    ++visited;
    const auto agreeIn = [&](std::string_view key) { return other.attribute(key) == op.attribute(key); };
    if (!first && other.definition() == op.definition() && agreeIn("shared_name") && agreeIn("container"))
      first = &other;
  });
  run.spend(visited * kCostOfExactLane);
  return *first;
}

void makeHandle(Activation& run) {
  const auto resource = elementTypeOrSelf(run.op().result(0).type()).dyn_cast<tf_type::ResourceType>();
  if (!resource || resource.subtypes().size() != 1 || !resource.subtypes()[0].hasStaticShape()) {
    return void(run.fail(RunFault::Unsupported) << "cannot be run unless its type has the variable's whole shape");
  }
  const std::optional<Datum> unwritten =
      run.emptyTensor(resource.subtypes()[0].elementType(), resource.subtypes()[0].shape());
  if (!unwritten) return;
  if (auto variable = run.global(firstHandleLike(run), *unwritten, /*isConstant=*/false))
    run.give(std::move(*variable));
}

/// Null after a fault.
const Buffer* variableOf(Activation& run, Type valueType) {
  const Buffer* variable = run.operand(0).buffer();
  if (variable && variable->elementType == elementTypeOrSelf(valueType)) return variable;
  run.fail(RunFault::Undefined) << "is given no variable with elements of " << elementTypeOrSelf(valueType);
  return nullptr;
}

void readVariable(Activation& run) {
  if (!variableOf(run, run.op().result(0).type())) return;
  if (std::optional<Tensor> value = run.read(run.operand(0))) run.give(std::move(*value));
}

void assignVariable(Activation& run) {
  const Buffer* variable = variableOf(run, run.op().operand(1).type());
  std::optional<Tensor> value = variable ? run.read(run.operand(1)) : std::nullopt;
  if (!value) return;
  if (!std::ranges::equal(value->shape(), variable->sizes)) {
    return void(run.fail(RunFault::Undefined) << "has a value of the shape " << PartialShape(value->shape())
                                              << " for a variable of the shape " << PartialShape(variable->sizes));
  }
  if (const std::string_view name = run.op().name(); name != "tf.AssignVariableOp") {
    const std::optional<Tensor> present = run.read(run.operand(0));
    if (!present) return;
    Computation computation{.budget = &run};
    value = Calculator(computation)(name == "tf.AssignAddVariableOp" ? "add" : "subtract", *present, *value);
    if (computation.hasStopped()) return;
  }
  run.write(*variable, *value);
}

/// TensorFlow's verifier does not count the results of all of these.
void handOnEach(Activation& run) {
  if (run.op().operands().size() == run.op().results().size()) return handOn(run);
  run.fail(RunFault::Undefined) << "needs a result for each of its operands";
}

void assertTrue(Activation& run) {
  const std::optional<Tensor> condition = run.read(run.operand(0));
  if (condition && condition->bytes() != "\1") run.fail(RunFault::Assertion) << "finds its condition false";
}

/// Strings are values that hold nothing, so an op whose only work is with strings has none.
void giveBlanks(Activation& run) { run.give(Data(run.op().results().size())); }

void refusePlaceholder(Activation& run) {
  run.fail(RunFault::Unsupported) << "cannot be run, because nothing feeds it; make it an argument of the function";
}

void refuseHostTransfer(Activation& run) {
  run.fail(RunFault::Unsupported)
      << "cannot be run, because irpad does not simulate transfers between a TPU and its host";
}

constexpr KernelRow kStateKernels[] = {
    {"Identity IdentityN Snapshot StopGradient PreventGradient PlaceholderWithDefault XlaSharding Relayout", nullptr,
     handOnEach},
    {"NoOp TPUReplicateMetadata TPUCompilationResult TPUCompileSucceededAssert _XlaCompileMlirPlaceholderProgramKey "
     "AsString StringFormat PrintV2",
     nullptr, giveBlanks},
    {"Placeholder PlaceholderV2", nullptr, refusePlaceholder},
    {"_XlaHostComputeMlir XlaHostCompute _XlaRecvAtHost _XlaRecvAtHostV2 _XlaSendFromHost _XlaSendFromHostV2 "
     "XlaSendToHost XlaRecvFromHost",
     nullptr, refuseHostTransfer},
    {"Assert", nullptr, assertTrue},
    {"VarHandleOp", nullptr, makeHandle},
    {"ReadVariableOp", nullptr, readVariable},
    {"AssignVariableOp AssignAddVariableOp AssignSubVariableOp", nullptr, assignVariable},
};

}  // namespace

const Operation& outermostAround(const Operation& op) {
  const Operation* root = &op;
  while (root->parentOp()) root = root->parentOp();
  return *root;
}

void addKernel(OpDefinition& op) {
  const std::string_view name = op.name.substr(op.name.find('.') + 1);
  op.kernel = findElementwiseKernel(name);
  for (const std::span<const KernelRow> table : {arrayKernels(), mathKernels(), listKernels(), randomKernels(),
                                                 collectiveKernels(), std::span<const KernelRow>(kStateKernels)}) {
    for (const KernelRow& row : table) {
      if (!hasWord(row.names, name)) continue;
      op.kernel = row.kernel;
      op.execute = row.execute;
    }
  }
}

}  // namespace irpad::tf
