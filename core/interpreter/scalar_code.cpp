#include "interpreter/scalar_code.h"

#include "interpreter/plans.h"
#include "ops/interfaces/execution.h"

namespace irpad {
namespace {

bool fitsRegister(const Value& value) {
  const auto shaped = value.type().dyn_cast<ShapedType>();
  if (shaped && (!shaped.isa<TensorType>() || !shaped.hasRank() || shaped.rank() > 0)) return false;
  const ElementLayout layout(elementTypeOrSelf(value.type()));
  return layout.width > 0 && quick::canHold(layout);
}

}  // namespace

std::unique_ptr<ScalarCode> ScalarCode::of(const Region& region, Plans& plans) {
  if (!region.hasOneBlock() || region.parentOp()->hasTrait(Trait::Function)) return nullptr;
  auto code = std::make_unique<ScalarCode>();
  HashMap<const Value*, uint32_t> places;
  bool allFit = true;
  const auto placeOf = [&](const Value& value) {
    const auto [found, isNew] = places.try_emplace(&value, static_cast<uint32_t>(places.size()));
    if (!isNew) return found->second;
    allFit &= fitsRegister(value);
    code->registers_.push_back(0);
    if (value.parentBlock() != region.front()) code->captured_.emplace_back(&value, found->second);
    return found->second;
  };
  for (const BlockArgument* argument : region.front()->arguments()) placeOf(*argument);

  for (const Operation& op : region.front()->operations()) {
    ++code->steps_;
    const Plan& plan = plans.of(op);
    std::vector<uint32_t> operands;
    for (const OpOperand& operand : op.operands()) operands.push_back(placeOf(operand.get()));
    if (plan.way == Plan::Way::Yield) {
      code->outputs_ = std::move(operands);
      return allFit ? std::move(code) : nullptr;
    }
    if (op.results().size() != 1) return nullptr;
    const uint32_t result = placeOf(op.result(0));
    if (!allFit) return nullptr;
    if (plan.way == Plan::Way::Constant) {
      code->registers_[result] = toRegister(*plan.constant.tensor());
      continue;
    }
    if (!op.hasTrait(Trait::Elementwise) || plan.way != Plan::Way::Kernel) return nullptr;
    const auto kernel = [&](Computation& computation) { op.definition()->kernel(op, computation); };
    const std::optional<ScalarOp> traced = ScalarOp::trace(kernel, typesOf(op.operands()), op.result(0).type());
    if (!traced) return nullptr;
    std::ranges::copy(operands, code->instructions_.emplace_back(Instruction{*traced, {}, result}).operands);
  }
  return nullptr;
}

bool ScalarCode::capture(const Activation& run) {
  for (const auto& [value, place] : captured_) {
    const Datum& datum = run[*value];
    if (!datum.tensor() || datum.holes()) return false;
    registers_[place] = toRegister(*datum.tensor());
  }
  return true;
}

bool ScalarCode::run(std::span<const Register> inputs, std::span<Register> outputs) {
  Register* registers = registers_.data();
  for (size_t i = 0; i < inputs.size(); ++i) registers[i] = inputs[i];
  for (const Instruction& instruction : instructions_) {
    if (!instruction.op.run(registers, instruction.operands, registers[instruction.result])) return false;
  }
  for (size_t i = 0; i < outputs.size(); ++i) outputs[i] = registers[outputs_[i]];
  return true;
}

}  // namespace irpad
