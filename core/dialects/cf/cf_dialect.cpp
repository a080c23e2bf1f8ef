#include "dialects/cf/cf_dialect.h"

#include "dialects/cf/cf_simplifications.h"
#include "dialects/cf/switch_op.h"
#include "formats/mlir/short_forms.h"
#include "ir/dense_array.h"
#include "ops/builtin_constraints.h"
#include "ops/interfaces/execution.h"
#include "ops/verifier.h"

namespace irpad::cf {
namespace {

using namespace constraints;

void verifyWeights(OpVerifier& verifier, const Operation& op) {
  const auto attribute = op.attribute<DenseArrayAttr>("branch_weights");
  if (!attribute || attribute.size() == 0) return;
  if (attribute.size() != 2) {
    verifier.error("branch-weights"_code, op, "branch_weights")
        << "has 2 destinations, but " << counted(static_cast<int64_t>(attribute.size()), "weight");
  } else if (attribute.integerAt(0) == 0 && attribute.integerAt(1) == 0) {
    verifier.error("branch-weights"_code, op, "branch_weights") << "must go one way, but both its weights are 0";
  }
}

void runAssert(Activation& run) {
  if (run.integer(run.op().operand(0)) == 0) run.fail(RunFault::Assertion) << "fails: " << run.op().attribute("msg");
}

class CfDialect final : public Dialect {
 public:
  CfDialect() : Dialect("cf", Coverage::Whole) {}

  void addOps() override {
    addOp({
        .name = "cf.assert",
        .summary = "Stops the program with a message unless the condition holds.",
        .operands = {{"arg", &kI1}},
        .attributes = {{"msg", &kBareString}},
        .syntax = "$arg `,` $msg attr-dict",
        .execute = runAssert,
        .simplifications = kAssertSimplifications,
    });
    addOp({
        .name = "cf.br",
        .summary = "Jumps to a block, whose arguments take the values of the operands.",
        .traits = Trait::Terminator | Trait::Pure,
        .operands = {{"destOperands", nullptr, Arity::Variadic}},
        .successors = {{"dest"}},
        .syntax = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
        .execute = [](Activation& run) { run.branch(0); },
        .passedValues = [](const Operation& op) { return std::vector<std::span<OpOperand>>{op.operands()}; },
        .simplifications = kJumpSimplifications,
    });
    addOp({
        .name = "cf.cond_br",
        .summary = "Jumps to the first block if the condition holds, and otherwise to the second.",
        .traits = Trait::Terminator | Trait::Pure,
        .operands = {{"condition", &kI1},
                     {"trueDestOperands", nullptr, Arity::Variadic},
                     {"falseDestOperands", nullptr, Arity::Variadic}},
        .attributes = {{"branch_weights", &kBareI32List, AttributeDefinition::Presence::Optional},
                       {OpDefinition::kOperandSegmentSizes, &kDenseI32ArrayAttr}},
        .successors = {{"trueDest"}, {"falseDest"}},
        .syntax = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
                  "$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` "
                  "$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
        .verify = verifyWeights,
        .execute = [](Activation& run) { run.branch(run.integer(run.op().operand(0)) != 0 ? 0 : 1); },
        .passedValues = [](const Operation& op) { return std::vector{operandGroup(op, 1), operandGroup(op, 2)}; },
        .simplifications = kBranchSimplifications,
    });
    addOp(defineSwitch());
  }

  History history() const override { return {.wasStandard = true}; }
};

}  // namespace
}  // namespace irpad::cf

std::unique_ptr<irpad::Dialect> irpad::createCfDialect() { return std::make_unique<cf::CfDialect>(); }
