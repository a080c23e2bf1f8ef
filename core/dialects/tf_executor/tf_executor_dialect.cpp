#include "dialects/tf_executor/tf_executor_dialect.h"

#include "dialects/tf/tf_placement.h"
#include "dialects/tf_executor/definitions.h"
#include "dialects/tf_executor/types.h"
#include "formats/mlir/parser.h"

namespace irpad {
namespace tf_executor {
namespace {

class TfExecutorDialect final : public Dialect {
 public:
  TfExecutorDialect() : Dialect("tf_executor", Coverage::Whole, {"tf_type", "tf"}) {
    addType({"control", [](Parser& parser, std::string_view) { return kControl.build(parser.context()); }});
    addType({"token", [](Parser& parser, std::string_view) { return kToken.build(parser.context()); }});
  }

  void addOps() override {
    const auto add = [this](OpDefinition definition) { addOp(std::move(definition)); };
    defineStructure(add);
    defineDataflow(add);
  }

  const PlacementInterface* placement() const override { return &tf::placementByDeviceAttribute(); }
};

}  // namespace

const Constraint kControl = constraints::exactly<ControlType>("'!tf_executor.control'");
const Constraint kToken = constraints::exactly<TokenType>("'!tf_executor.token'");

std::span<OpOperand> dataOperands(const Operation& op) {
  const auto all = op.operands();
  return {all.begin(),
          std::find_if(all.begin(), all.end(), [](const OpOperand& use) { return use.type().isa<ControlType>(); })};
}

bool verifyControlsLast(OpVerifier& verifier, const Operation& op) {
  const auto controls = op.operands().subspan(dataOperands(op).size());
  for (const OpOperand& operand : controls) {
    if (operand.type().isa<ControlType>()) continue;
    return verifier.error("tf-control-order"_code, op, rangeOf(operand))
               .note(rangeOf(controls.front()), "the control value")
           << "has the data operand #" << operand.index() << " after a control operand, but control values come last";
  }
  return true;
}

}  // namespace tf_executor

std::unique_ptr<Dialect> createTfExecutorDialect() { return std::make_unique<tf_executor::TfExecutorDialect>(); }

}  // namespace irpad
