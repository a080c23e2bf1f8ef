#include "dialects/tf_device/tf_device_dialect.h"

#include "dialects/tf/bodies.h"
#include "dialects/tf/tf_placement.h"
#include "dialects/tf_device/replicate.h"
#include "dialects/tf_type/constraints.h"
#include "dialects/tf_type/types.h"
#include "formats/mlir/short_forms.h"
#include "ops/builtin_constraints.h"
#include "ops/function_checks.h"
#include "ops/interfaces/execution.h"
#include "ops/value_list.h"

namespace irpad {
namespace tf_device {
namespace {

using namespace constraints;
using enum AttributeDefinition::Presence;

/// TensorFlow does not look, so this only warns.
void checkBodyResults(OpVerifier& verifier, const Operation& op) {
  const Operation& last = *op.region(0).front()->back();
  verifySameTypes(verifier, "tf-region-results"_code, op, {op.results(), "result"},
                  {last.operands(), "operand", "its return", nameRangeOf(last)},
                  {tf_type::haveSameDataType, Severity::Warning});
}

void verifyParallelExecute(OpVerifier& verifier, const Operation& op) {
  if (op.regions().empty()) {
    verifier.error("region-count"_code, op) << "needs at least 1 region, but has 0";
    return;
  }
  std::vector<Type> returned;
  for (const Region* region : op.regions()) {
    for (const OpOperand& operand : region->front()->back()->operands()) returned.push_back(operand.type());
  }
  verifySameTypes(verifier, "tf-region-results"_code, op, {op.results(), "result"},
                  {std::span(returned), "returned value", "the sequence of its regions"});
}

/// One region after the other, which is one of the orders that may happen.
void runEachRegion(Activation& run) {
  for (Datum& result : run.takeYielded()) run.kept().push_back(std::move(result));
  if (run.turn() == std::ssize(run.op().regions())) return run.give(std::move(run.kept()));
  run.enter(run.op().region(run.turn()), {});
}

void verifyClusterFunc(OpVerifier& verifier, const Operation& op) {
  resolveFunction(verifier, op, "func", "func.func");
}

class TfDeviceDialect final : public Dialect {
 public:
  TfDeviceDialect() : Dialect("tf_device", Coverage::Whole, {"func", "tf"}) {}

  void addOps() override {
    const ValueDefinition arguments{"args", nullptr, Arity::Variadic};
    const ValueDefinition results{"results", nullptr, Arity::Variadic};
    const RegionDefinition body{"body", Arity::One, 1, 1};
    const auto addCall = [this](OpDefinition call) {
      tf::addBodies(call);
      addOp(std::move(call));
    };
    addOp({
        .name = "tf_device.launch",
        .summary = "Runs the ops of its body on one device.",
        .traits = Trait::SingleBlock,
        .results = {results},
        .attributes = {{tf::kDevice, &kStringAttr}},
        .regions = {body},
        .terminator = kReturn,
        .verify = checkBodyResults,
        .execute = tf::runBodyInOrder,
    });
    addOp({
        .name = "tf_device.cluster",
        .summary = "Gathers ops that are to be compiled and run as one.",
        .traits = Trait::SingleBlock,
        .results = {results},
        .attributes = {{"policy", &kStringAttr, Optional}},
        .regions = {body},
        .terminator = kReturn,
        .verify = checkBodyResults,
        .execute = tf::runBodyInOrder,
    });
    addOp({
        .name = "tf_device.parallel_execute",
        .summary = "Runs all its regions at once. Its results are theirs, one after the other.",
        .traits = Trait::SingleBlock,
        .results = {results},
        .regions = {{"regions", Arity::Variadic, 1, 1}},
        .terminator = kReturn,
        .verify = verifyParallelExecute,
        .execute = runEachRegion,
    });
    addOp(defineReplicate());
    addOp({
        .name = kReturn,
        .summary = "Ends a region, and hands its operands to the op around it.",
        .traits = Trait::Terminator | Trait::Pure | Trait::YieldsResults,
        .operands = {results},
        .syntax = "attr-dict ($results^ `:` type($results))?",
    });
    addCall({
        .name = "tf_device.launch_func",
        .summary = "Calls a function on one device.",
        .operands = {arguments},
        .results = {results},
        .attributes = {{tf::kDevice, &kStringAttr}, {"func", &kFlatSymbolRefAttr}},
    });
    addCall({
        .name = "tf_device.cluster_func",
        .summary = "Calls a function that is to be compiled and run as one.",
        .operands = {arguments},
        .results = {results},
        .attributes = {{"func", &kFlatSymbolRefAttr}},
        .verify = verifyClusterFunc,
    });
    addOp({
        .name = "tf_device.send",
        .summary = "Sends a value to another host, under a key.",
        .operands = {{"value"}},
        .attributes = {{"key", &kStringAttr}, {"dst_host", &kBareString}},
        .syntax = "$value $key $dst_host attr-dict `:` type($value)",
    });
    addOp({
        .name = "tf_device.receive",
        .summary = "Waits for the value that another host sends under a key.",
        .results = {{"result"}},
        .attributes = {{"key", &kStringAttr}, {"src_host", &kBareString}},
        .syntax = "$key $src_host attr-dict `:` type($result)",
    });
    addCall({
        .name = "tf_device.remote_run",
        .summary = "Calls a function on another host.",
        .operands = {arguments},
        .results = {results},
        .attributes = {{"host", &kStringAttr}, {"callee", &kFlatSymbolRefAttr}},
        .syntax = "$host $callee `(` $args `)` attr-dict `:` functional-type($args, $results)",
    });
  }

  const PlacementInterface* placement() const override { return &tf::placementByDeviceAttribute(); }
};

}  // namespace
}  // namespace tf_device

std::unique_ptr<Dialect> createTfDeviceDialect() { return std::make_unique<tf_device::TfDeviceDialect>(); }

}  // namespace irpad
