#include "semantics/kernels/scalar_op.h"

#include <cstring>

namespace irpad {
namespace {

/// Between them they tell each operand from the others, even where a number has only one bit.
constexpr double kProbes[][Batch::kMostOperands] = {{1, 1, 1}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}};

bool areSameScalars(const Tensor& a, const Tensor& b) {
  return a.elementType() == b.elementType() && a.bytes() == b.bytes();
}

}  // namespace

Register toRegister(const Tensor& scalar) {
  Register bits = 0;
  std::memcpy(&bits, scalar.bytes().data(), scalar.bytes().size());
  return bits;
}

Tensor fromRegister(Type elementType, Register bits) {
  return {
      elementType, {}, std::string(reinterpret_cast<const char*>(&bits), ElementLayout(elementType).elementBytes())};
}

ScalarOp::ScalarOp(const MappedOp& mapped, Type resultElement)
    : op_(mapped.op),
      arithmetic_(mapped.arithmetic),
      output_(resultElement),
      isWide_(op_->function || output_.width > 32) {
  for (const Tensor& operand : mapped.operands) isWide_ |= inputs_.emplace_back(operand.layout()).width > 32;
}

std::optional<ScalarOp> ScalarOp::trace(FunctionRef<void(Computation&)> kernel, std::span<const Type> operandTypes,
                                        Type resultType) {
  if (operandTypes.empty() || operandTypes.size() > Batch::kMostOperands) return std::nullopt;
  std::optional<ScalarOp> traced;
  for (const auto& probe : kProbes) {
    std::vector<Tensor> operands;
    for (const Type type : operandTypes)
      operands.push_back(Tensor::ofNumber(elementTypeOrSelf(type), probe[operands.size()]));
    std::vector<MappedOp> mapped;
    Computation computation{
        .operands = {operands.begin(), operands.end()}, .resultTypes = {resultType}, .mapped = &mapped};
    kernel(computation);
    if (mapped.size() != 1 || !std::ranges::equal(mapped[0].operands, operands, areSameScalars)) return std::nullopt;
    const Arithmetic& arithmetic = mapped[0].arithmetic;
    if (!mapped[0].isQuick || arithmetic.meetsNoNan || arithmetic.meetsNoInfinity) return std::nullopt;
    if (computation.hasStopped()) continue;
    if (computation.results.size() != 1 || !mapped[0].result ||
        !areSameScalars(computation.results[0], *mapped[0].result)) {
      return std::nullopt;
    }
    traced = ScalarOp(mapped[0], computation.results[0].elementType());
  }
  return traced;
}

bool ScalarOp::run(const Register* registers, const uint32_t* operands, Register& result) const {
  Batch batch{arithmetic_, op_->function, isWide_, inputs_[0].width, output_.width, 1};
  // The loops read and write their numbers as other types than `Register`, so those pass through bytes.
  alignas(Register) char given[Batch::kMostOperands][sizeof(Register)];
  alignas(Register) char widened[Batch::kMostOperands][sizeof(Register)];
  alignas(Register) char made[2][sizeof(Register)] = {};
  const size_t count = inputs_.size();
  for (size_t i = 0; i < count; ++i) {
    std::memcpy(given[i], &registers[operands[i]], sizeof(Register));
    const bool isNarrower = inputs_[i].width != batch.width();
    if (isNarrower) quick::load(batch, inputs_[i], given[i], 1, widened[i]);
    batch.operands[i] = isNarrower ? widened[i] : given[i];
  }
  for (size_t i = count; i < Batch::kMostOperands; ++i) batch.operands[i] = batch.operands[0];
  batch.result = made[0];
  if (!op_->quick(batch) || (output_.format && quick::hasNan(batch, made[0]))) return false;
  const bool isNarrower = output_.width != batch.width();
  if (isNarrower) quick::store(batch, output_, made[1]);
  std::memcpy(&result, made[isNarrower ? 1 : 0], sizeof result);
  return true;
}

}  // namespace irpad
