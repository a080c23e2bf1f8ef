#include "ops/interfaces/execution.h"

namespace irpad {

Data Activation::data(std::span<const OpOperand> operands) const {
  Data data;
  data.reserve(operands.size());
  for (const OpOperand& operand : operands) data.push_back((*this)[operand.get()]);
  return data;
}

int64_t Activation::integer(const Value& value) const { return (*this)[value].tensor()->integerAt(0); }

std::vector<int64_t> Activation::integers(std::span<const OpOperand> operands) const {
  std::vector<int64_t> integers;
  integers.reserve(operands.size());
  for (const OpOperand& operand : operands) integers.push_back(integer(operand.get()));
  return integers;
}

void Activation::give(Data results) {
  for (Datum& result : results) give(std::move(result));
}

Tensor Activation::index(int64_t value) const { return Tensor::ofInteger(IndexType::get(op().context()), value); }

std::optional<Datum> Activation::emptyTensor(Type elementType, Shape shape) {
  if (!hasRoomFor(elementType, shape)) return std::nullopt;
  const std::string zero(ElementLayout(elementType).elementBytes(), '\0');
  return Datum(Tensor(elementType, shape, zero), Tensor(IntegerType::get(op().context(), 1), shape, "\1"));
}

}  // namespace irpad
